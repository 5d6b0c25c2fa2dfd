# The shared part of each gene: what the experiment, and no other gene, may have put there. It is
# the gene's projection on a basis of samples, which is read from the values.
# `profiles` are genes x samples, each of mean 0 and length 1 (or 0), without gaps.

# A list with an element per group of genes: their row numbers, `genes`, and an orthonormal `basis`.
# Every basis holds the shared components. Each design pattern is added for the genes that show it.
shared_bases <- function(profiles, layout) {
  most <- max(NULL_MODEL$fewest_genes, NULL_MODEL$gram_budget %/% ncol(profiles)^2)
  rows <- spread_evenly(seq_len(nrow(profiles)), min(most, NULL_MODEL$most_genes))
  sampled <- profiles[rows, , drop = FALSE]
  common <- cbind(1, shared_components(profiles, sampled, layout))
  patterns <- design_patterns(sampled, layout)
  shown <- lapply(patterns, shows_pattern, profiles = profiles)
  groups <- split(seq_len(nrow(profiles)), Reduce(function(a, b) 2L * a + b, shown, 0L))
  lapply(unname(groups), function(genes) {
    own <- lapply(patterns[vapply(shown, `[`, NA, genes[1L])], `[[`, "columns")
    list(genes = genes, basis = orthonormal(do.call(cbind, c(list(common), own))))
  })
}

orthonormal <- function(columns) {
  decomposed <- qr(columns, tol = 1e-6)
  qr.Q(decomposed)[, seq_len(decomposed$rank), drop = FALSE]
}

project_out <- function(rows, basis) {
  rows - multiply(multiply(rows, basis), t(basis))
}

# The upper triangle of the products of all rows or all columns, whichever are fewer. Its
# eigenvalues are the squared singular values of `rows`.
smaller_gram <- function(rows) {
  turned <- t(rows)
  wide <- nrow(rows) < ncol(rows)
  if (wide) multiply(rows, turned, triangle = TRUE) else multiply(turned, rows, triangle = TRUE)
}

# The right singular vectors of the at most `most` squared singular values above `least`.
principal_axes <- function(rows, least, most) {
  axes <- leading_eigenvectors(smaller_gram(rows), least)
  axes <- axes[, seq_len(min(ncol(axes), most)), drop = FALSE]
  if (nrow(rows) < ncol(rows)) t(unit_rows(multiply(t(axes), rows))) else axes
}

# Samples x components: the principal components that stand for an outside cause.
shared_components <- function(profiles, sampled, layout) {
  components <- excess_components(sampled, layout)
  if (ncol(components) == 0L) {
    return(components)
  }
  # One power iteration brings in the genes that were not sampled.
  if (nrow(profiles) > nrow(sampled)) {
    components <- orthonormal(multiply(t(profiles), multiply(profiles, components)))
  }
  # The rotation parts a broad component from the narrow ones that it is mixed with.
  if (ncol(components) > 1L) {
    components <- components %*% stats::varimax(sampled %*% components, FALSE, 1e-3)$rotmat
  }
  squares <- multiply(profiles, components)^2
  reach <- apply(squares, 2L, function(column) sum(column > max(column) / 4))
  broad <- stats::median(c(NULL_MODEL$broad_share * nrow(profiles), NULL_MODEL$broad_genes))
  shared <- reach >= broad & !has_leader(components, profiles, layout) |
    reach >= NULL_MODEL$least_reach & follows_time(components, layout)
  components[, shared, drop = FALSE]
}

# Whether one gene's past explains most of what the components' own past leaves of each component.
# No gene foresees a batch or an odd sample, so such a component is the work of a hub.
has_leader <- function(components, profiles, layout) {
  to <- which(layout$position > 1L)
  past <- orthonormal(cbind(rep(1, length(to)), components[to - 1L, , drop = FALSE]))
  degrees <- length(to) - ncol(past) - 1
  if (degrees < 1) {
    return(logical(ncol(components)))
  }
  news <- unit_rows(project_out(t(components[to, , drop = FALSE]), past))
  genes <- unit_rows(project_out(profiles[, to - 1L, drop = FALSE], past))
  by_chance <- stats::qbeta(NULL_MODEL$leader_p / nrow(genes), 0.5, degrees / 2, lower.tail = FALSE)
  row_ranges(multiply(news, t(genes))^2)$most > max(NULL_MODEL$leader_share, by_chance)
}

# Parallel analysis with deflation: takes the components that exceed the largest one of decoupled
# genes, and repeats on what is left, where the weaker ones are no longer hidden.
excess_components <- function(sampled, layout) {
  permutations <- cbind(
    seq_along(layout$series), sample_permutations(layout, 2L * NULL_MODEL$surrogates, TRUE)
  )
  basis <- orthonormal(matrix(1, ncol(sampled)))
  draws <- if (length(sampled) < NULL_MODEL$single_draw_values) NULL_MODEL$parallel_draws else 1L
  for (round in seq_len(NULL_MODEL$parallel_rounds)) {
    left <- unit_rows(project_out(sampled, basis))
    by_chance <- mean(replicate(draws, {
      chosen <- sample.int(ncol(permutations), nrow(left), replace = TRUE)
      decoupled <- unit_rows(project_out(permute_each(left, permutations, chosen), basis))
      eigen(t(smaller_gram(decoupled)), TRUE, only.values = TRUE)$values[1L]
    }))
    room <- min(dim(sampled)) %/% 2L + 1L - ncol(basis)
    axes <- principal_axes(left, NULL_MODEL$least_excess * by_chance, room)
    basis <- cbind(basis, axes)
    if (ncol(axes) %in% c(0L, room)) break
  }
  basis[, -1L, drop = FALSE]
}

# Whether each component looks like a response to a stimulus: the same at equal times of different
# series or, where there are few series, smooth and slow against the length of a series.
follows_time <- function(components, layout) {
  in_step <- colSums(rowsum(components, layout$slot)^2 / tabulate(layout$slot))
  if (!any(layout$shifted)) {
    return(in_step > NULL_MODEL$response_share)
  }
  to <- which(layout$position > 1L)
  lagged <- colSums(components[to, , drop = FALSE] * components[to - 1L, , drop = FALSE])
  slow <- orthonormal(series_curves(layout, 0:NULL_MODEL$slow_terms))
  lagged * nrow(components) / length(to) > NULL_MODEL$response_share &
    colSums(crossprod(slow, components)^2) > 1 / 2 |
    in_step > (1 + 1 / max(layout$series)) / 2 + 1e-9
}

# A few genes can follow the design without making a component. Each pattern has `columns` over the
# samples, the `least` share of a gene that it must explain, and the `fewest` genes that must show
# it. One is a response that all series share up to their dose; where they are exchanged, that keeps
# a weak one already. The others are for shifted series: their levels, their curves, and the finer
# curves of genes so smooth that a shift would leave a kink where the ends meet.
design_patterns <- function(sampled, layout) {
  pattern <- function(columns, least = 0, fewest = 1L) {
    if (length(columns) > 0L) list(list(columns = columns, least = least, fewest = fewest))
  }
  several <- max(layout$series) > 1L
  c(
    if (several) {
      pattern(
        dosed_response(sampled, layout), NULL_MODEL$response_share * !any(layout$shifted),
        # With many series, a dose for each can copy one gene, which its targets then seem to share.
        if (max(layout$series) > NULL_MODEL$most_doses) NULL_MODEL$least_reach else 1L
      )
    },
    if (several) pattern(series_curves(layout, 0L)),
    pattern(series_curves(layout, seq_len(NULL_MODEL$curve_terms))),
    pattern(series_curves(layout, 0:NULL_MODEL$slow_terms), NULL_MODEL$smooth_share)
  )
}

# For each shifted series, the cosines of those `frequencies` that span three samples or more.
series_curves <- function(layout, frequencies) {
  do.call(cbind, lapply(unique(layout$series[layout$shifted]), function(series) {
    member <- layout$series == series
    member * cosines(layout$position, sum(member), frequencies[frequencies <= sum(member) / 3])
  }))
}

cosines <- function(position, points, frequencies) {
  cos(pi * outer((position - 0.5) / points, frequencies))
}

# Any curve over the slots, times a dose per series. The doses are fitted by alternating least
# squares, with most weight on the genes that they explain best.
dosed_response <- function(sampled, layout) {
  slots <- max(layout$slot)
  curves <- cosines(layout$slot, slots, seq_len(min(slots, NULL_MODEL$response_terms)) - 1L)
  values <- t(sampled)
  dose <- rep(1, nrow(values))
  for (round in seq_len(NULL_MODEL$dose_rounds)) {
    design <- cbind(1, dose * curves)
    gram <- multiply(t(design), design)
    slopes <- multiply(solve(gram + diag(1e-3, ncol(design))), t(multiply(sampled, design)))
    weighted <- t(slopes[-1L, , drop = FALSE]) * colSums(slopes * multiply(gram, slopes))^4
    # Over the genes: each one's weight times its response, times its values less their level, and
    # times the response again. Summing the slopes first spares matrices of all genes.
    by_term <- multiply(slopes, weighted)
    observed <- multiply(values, weighted) - rep(by_term[1L, ], each = nrow(values))
    expected <- multiply(curves, by_term[-1L, , drop = FALSE])
    sums <- rowsum(cbind(rowSums(curves * observed), rowSums(curves * expected)), layout$series)
    fitted <- (sums[, 1L] / sums[, 2L])[layout$series]
    if (!all(is.finite(fitted)) || all(fitted == 0)) break
    dose <- fitted / sqrt(mean(fitted^2))
  }
  dose * curves
}

# An F test per gene.
shows_pattern <- function(pattern, profiles) {
  basis <- orthonormal(cbind(1, pattern$columns))
  explained <- rowSums(multiply(profiles, basis)^2)
  degrees <- c(ncol(basis) - 1, nrow(basis) - ncol(basis))
  p <- stats::pbeta(explained, degrees[1L] / 2, degrees[2L] / 2, lower.tail = FALSE)
  shown <- stats::p.adjust(p, "BH") < NULL_MODEL$pattern_fdr & explained > pattern$least
  shown & all(degrees > 0) & sum(shown, na.rm = TRUE) >= pattern$fewest
}
