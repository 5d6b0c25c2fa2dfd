# Where the genes of a drawing stand. Nothing here is random.

# `from` and `to` number the genes. Gives `x` and `y` from 0 to 1.
lay_out_genes <- function(from, to, count) {
  parts <- split(seq_len(count), connected_parts(from, to, count))
  parts <- parts[order(-lengths(parts))]
  places <- lapply(unname(parts), function(genes) {
    inside <- from %in% genes
    least_stress(path_lengths(match(from[inside], genes), match(to[inside], genes), length(genes)))
  })
  places <- do.call(rbind, pack_parts(places))[order(unlist(parts)), , drop = FALSE]
  data.frame(x = to_unit_range(places[, 1L]), y = 1 - to_unit_range(places[, 2L]))
}

to_unit_range <- function(x) {
  span <- max(x) - min(x)
  if (span > 1e-3) (x - min(x)) / span else rep(0.5, length(x))
}

connected_parts <- function(from, to, count) {
  part <- seq_len(count)
  for (edge in seq_along(from)) part[part == part[to[edge]]] <- part[from[edge]]
  match(part, unique(part))
}

# An edge between busy genes is longer, which leaves room for their other neighbours.
path_lengths <- function(from, to, count) {
  linked <- matrix(FALSE, count, count)
  linked[cbind(c(from, to), c(to, from))] <- TRUE
  diag(linked) <- FALSE
  degree <- rowSums(linked)
  distance <- ifelse(linked, (outer(degree, degree, "+") / 2)^0.35, Inf)
  diag(distance) <- 0
  for (via in seq_len(count)) {
    distance <- pmin(distance, outer(distance[, via], distance[via, ], "+"))
  }
  distance
}

# Points in the plane whose distances match `distance`, by stress majorisation. The longest
# direction comes out horizontal.
least_stress <- function(distance) {
  count <- nrow(distance)
  if (count <= 2L) {
    return(cbind(distance[, 1L], 0))
  }
  weight <- ifelse(distance > 0, distance^-2, 0)
  inverse <- solve(diag(rowSums(weight)) - weight + 1 / count)
  # Classical scaling puts genes with the same neighbours on one spot, and a spiral parts them.
  turn <- seq_len(count) * pi * (3 - sqrt(5))
  scaled <- stats::cmdscale(distance + 0.01 * (distance > 0), 2L, add = TRUE)$points
  places <- scaled + 0.05 * sqrt(seq_len(count) / count) * cbind(cos(turn), sin(turn))
  for (round in seq_len(100L)) {
    pull <- weight * distance / pmax(as.matrix(stats::dist(places)), 1e-9)
    places <- inverse %*% (rowSums(pull) * places - pull %*% places)
  }
  unname(stats::prcomp(places)$x)
}

# Sets the parts on shelves, for a page that is wider than high. Labels are wide too, so rows may
# lie closer than columns.
pack_parts <- function(places) {
  places <- lapply(places, function(part) sweep(part, 2L, apply(part, 2L, min)))
  sizes <- vapply(places, function(part) apply(part, 2L, max) + c(1, 0.7), numeric(2L))
  page <- max(sizes[1L, ], sqrt(1.5 * sum(sizes[1L, ] * sizes[2L, ])))
  # A shelf is filled column by column, so that small parts stack up beside a large one.
  corner <- c(0, 0)
  shelf <- c(top = 0, bottom = sizes[2L, 1L], right = 0)
  for (part in seq_along(places)) {
    size <- sizes[, part]
    if (corner[2L] + size[2L] > shelf[["bottom"]] + 0.2) corner <- shelf[c("right", "top")]
    if (corner[1L] > 0 && corner[1L] + size[1L] / 2 > page) {
      corner <- c(0, shelf[["bottom"]])
      shelf <- c(top = corner[[2L]], bottom = 0, right = 0)
    }
    places[[part]] <- sweep(places[[part]], 2L, corner, "+")
    shelf[c("right", "bottom")] <- pmax(shelf[c("right", "bottom")], corner + size)
    corner[2L] <- corner[2L] + size[2L]
  }
  places
}

# Moves boxes (x, y, width, height) apart until there is `gap` between them, inside `page`.
separate_boxes <- function(boxes, page, gap) {
  across <- outer(boxes$width, boxes$width, "+") / 2 + gap
  down <- outer(boxes$height, boxes$height, "+") / 2 + gap
  inside <- function(x, size, most) pmin(pmax(x, size / 2 + gap / 2), most - size / 2 - gap / 2)
  for (round in seq_len(min(200L, 2e7 %/% length(across)))) {
    dx <- outer(boxes$x, boxes$x, "-")
    dy <- outer(boxes$y, boxes$y, "-")
    nearness <- sqrt(sqrt((dx / across)^4 + (dy / down)^4))
    diag(nearness) <- 1
    if (min(nearness) > 0.98) break
    push <- 0.3 * pmax(1 - nearness, 0) / pmax(nearness, 1e-6)
    boxes$x <- inside(boxes$x + rowSums(push * dx), boxes$width, page[1L])
    boxes$y <- inside(boxes$y + rowSums(push * dy), boxes$height, page[2L])
  }
  boxes
}
