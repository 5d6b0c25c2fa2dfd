# The layer that draws a network. Text has its size in millimetres, so where an edge meets a gene's
# box is known only once the device is: all lengths here are millimetres, found at drawing time.

network_layer <- function(boxes) {
  force(boxes)
  geom <- ggplot2::ggproto(
    "GeomGeneNetwork", ggplot2::Geom,
    required_aes = c("regulator", "target"),
    default_aes = ggplot2::aes(colour = "grey20", shape = "none", linetype = 1, linewidth = 0.5),
    draw_panel = function(data, panel_params, coord) {
      grid::gTree(edges = data, boxes = boxes, cl = "tempoGRN_drawing")
    },
    draw_key = function(data, params, size) grid::gTree(edges = data, cl = "tempoGRN_key")
  )
  ggplot2::layer(geom, "identity", position = "identity")
}

#' @importFrom grid makeContent
#' @export
makeContent.tempoGRN_drawing <- function(x) { # nolint: object_name_linter.
  page <- page_size()
  boxes <- measure_boxes(x$boxes)
  room <- sum((boxes$width + BOX_GAP) * (boxes$height + BOX_GAP))
  zoom <- min(1.15, sqrt(0.45 * prod(page) / room), 0.4 * page[1L] / max(boxes$width))
  boxes <- place_boxes(boxes, page, zoom)
  # The strongest edges go on top. Self-loops are light, since nearly every smooth profile has one.
  edges <- x$edges[rev(seq_len(nrow(x$edges))), ]
  loops <- edges$regulator == edges$target
  edges$linewidth[loops] <- pmin(edges$linewidth[loops], 0.3)
  grid::setChildren(x, do.call(grid::gList, c(
    edge_grobs(edge_paths(edges, boxes, zoom), edges, zoom), box_grobs(boxes, zoom)
  )))
}

#' @export
makeContent.tempoGRN_key <- function(x) { # nolint: object_name_linter.
  page <- page_size()
  path <- cbind(c(0.1, 0.9) * page[1L], page[2L] / 2)
  grid::setChildren(x, do.call(grid::gList, edge_grobs(list(path), x$edges, 1)))
}

BOX_GAP <- 6

page_size <- function() {
  whole <- grid::unit(1, "npc")
  pmax(1, c(grid::convertWidth(whole, "mm", TRUE), grid::convertHeight(whole, "mm", TRUE)))
}

label_style <- function(zoom) {
  grid::gpar(fontsize = 8.5 * zoom, lineheight = 0.9, col = "black")
}

measure_boxes <- function(boxes) {
  boxes$width <- 2.5 + vapply(boxes$label, USE.NAMES = FALSE, FUN.VALUE = 0, function(label) {
    grid::convertWidth(grid::grobWidth(grid::textGrob(label, gp = label_style(1))), "mm", TRUE)
  })
  boxes$height <- 1.6 + 3 * lengths(strsplit(boxes$label, "\n", fixed = TRUE))
  boxes
}

# From the layout's unit square to the page. A few genes are not spread over all of it.
place_boxes <- function(boxes, page, zoom) {
  boxes$width <- zoom * boxes$width
  boxes$height <- zoom * boxes$height
  margin <- c(max(boxes$width), max(boxes$height)) + 1.5 * zoom * BOX_GAP
  span <- pmin(page - margin, 35 * sqrt(nrow(boxes)))
  boxes$x <- page[1L] / 2 + (boxes$x - 0.5) * span[1L]
  boxes$y <- page[2L] / 2 + (boxes$y - 0.5) * span[2L]
  separate_boxes(boxes, page, zoom * BOX_GAP)
}

box_grobs <- function(boxes, zoom) {
  list(
    grid::rectGrob(
      boxes$x, boxes$y, boxes$width, boxes$height,
      default.units = "mm", gp = grid::gpar(fill = boxes$fill, col = "grey55", lwd = 0.7)
    ),
    grid::textGrob(boxes$label, boxes$x, boxes$y, default.units = "mm", gp = label_style(zoom))
  )
}

# A matrix of points for each edge, from the rim of one box to the rim of the other.
edge_paths <- function(edges, boxes, zoom) {
  from <- match(edges$regulator, boxes$gene)
  to <- match(edges$target, boxes$gene)
  mutual <- pair_key(from, to, boxes$gene) %in% pair_key(to, from, boxes$gene)
  lapply(seq_along(from), function(edge) {
    gene <- from[edge]
    if (gene == to[edge]) {
      loop_path(boxes, gene, setdiff(c(from[to == gene], to[from == gene]), gene), zoom)
    } else {
      link_path(boxes, c(gene, to[edge]), mutual[edge], zoom)
    }
  })
}

# Three quarters of a circle, around the corner of the box that its other edges leave most free.
loop_path <- function(boxes, gene, neighbours, zoom) {
  corners <- cbind(c(1, -1, 1, -1), c(1, 1, -1, -1))
  ways <- vapply(neighbours, function(other) {
    unit_vector(c(boxes$x[other] - boxes$x[gene], boxes$y[other] - boxes$y[gene]))
  }, numeric(2L))
  corner <- corners[which.min(rowSums(exp(3 * corners %*% ways))), ]
  angle <- seq(-0.5, 0.85, length.out = 20L) * pi
  circle <- rbind(cbind(cos(angle), sin(angle)), c(-1, -0.45))
  cbind(
    boxes$x[gene] + corner[1L] * (boxes$width[gene] / 2 + 1.8 * zoom * circle[, 1L]),
    boxes$y[gene] + corner[2L] * (boxes$height[gene] / 2 + 1.8 * zoom * (circle[, 2L] + 0.55))
  )
}

# An edge bends where it would run behind a box, or along the edge that comes back.
link_path <- function(boxes, ends, mutual, zoom) {
  centres <- cbind(boxes$x[ends], boxes$y[ends])
  way <- unit_vector(centres[2L, ] - centres[1L, ])
  arc <- function(bend, points) {
    along <- seq(0, 1, length.out = points)
    cbind(1 - along, along) %*% centres +
      outer(4 * along * (1 - along), zoom * bend * c(way[2L], -way[1L]))
  }
  bends <- if (mutual) c(1.5, 4.5, 7.5) else c(0, 3, -3, 6, -6, 9, -9, 12, -12)
  others <- take_rows(boxes, -ends)
  hidden <- function(bend) sum(in_boxes(arc(bend, 40L), others, zoom))
  best <- if (hidden(bends[1L]) == 0L) 1L else which.min(vapply(bends, hidden, 0L))
  path <- arc(bends[best], 400L)
  outside <- which(!in_boxes(path, take_rows(boxes, ends), 0.8 * zoom))
  if (length(outside) < 2L) outside <- c(1L, nrow(path))
  path[round(seq(min(outside), max(outside), length.out = min(12L, length(outside)))), ]
}

in_boxes <- function(points, boxes, margin) {
  near <- function(centre, size, at) abs(outer(centre, at, "-")) < size / 2 + margin
  colSums(near(boxes$x, boxes$width, points[, 1L]) & near(boxes$y, boxes$height, points[, 2L])) > 0
}

unit_vector <- function(x) {
  if (any(x != 0)) x / sqrt(sum(x^2)) else c(1, 0)
}

# Outlines of the heads, pointing right with their tips at the origin.
EDGE_HEADS <- list(
  arrow = cbind(c(0, -2.2, -2.2), c(0, 0.9, -0.9)),
  bar = cbind(c(0, 0, -0.5, -0.5), c(1.3, -1.3, -1.3, 1.3)),
  diamond = cbind(c(0, -1.2, -2.4, -1.2), c(0, 0.9, 0, -0.9)),
  open = cbind(c(0, -1.9, -2.1, -0.7, -2.1, -1.9), c(0, 1.1, 0.85, 0, -0.85, -1.1))
)

edge_grobs <- function(paths, edges, zoom) {
  parts <- lapply(seq_along(paths), function(edge) edge_parts(paths[[edge]], edges[edge, ], zoom))
  do.call(c, parts)
}

# The heads and the line of one edge. A shape in the plural has its head at both ends.
edge_parts <- function(path, look, zoom) {
  outline <- EDGE_HEADS[[sub("s$", "", look$shape)]]
  tips <- c(nrow(path), 1L)[c(!is.null(outline), endsWith(look$shape, "s"))]
  heads <- list()
  for (tip in tips) {
    way <- unit_vector(path[tip, ] - path[if (tip == 1L) 2L else tip - 1L, ])
    corners <- sweep(zoom * outline %*% rbind(way, c(-way[2L], way[1L])), 2L, path[tip, ], "+")
    heads <- c(heads, list(grid::polygonGrob(
      corners[, 1L], corners[, 2L],
      default.units = "mm", gp = grid::gpar(fill = look$colour, col = look$colour, lwd = 0.5 * zoom)
    )))
    # The line stops inside its head, or it would blunt the tip.
    path[tip, ] <- path[tip, ] - 0.4 * zoom * way
  }
  pen <- grid::gpar(
    col = look$colour, lty = look$linetype, lineend = "butt",
    lwd = look$linewidth * ggplot2::.pt * sqrt(zoom)
  )
  c(heads, list(grid::linesGrob(path[, 1L], path[, 2L], default.units = "mm", gp = pen)))
}
