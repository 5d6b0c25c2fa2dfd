#' The edges that two networks gain, lose and flip
#'
#' Compares the selected edges of two networks, such as those of two conditions or two methods.
#' Where either is undirected, both are taken as undirected.
#'
#' An edge that passes a test in one network and fails it in the other need not differ between
#' them. The scores and q-values on both sides show how near it came.
#'
#' @param before,after Networks, in any form that [assess_structure()] takes.
#' @return A data frame with a row for each edge that either network selects:
#' * `regulator`, `target`.
#' * `change`: a factor. `"gained"` is selected only in `after` and `"lost"` only in `before`.
#'   `"flipped"` activates in one and represses in the other. The rest are `"kept"`.
#' * `reversed`: `TRUE` for a lost edge and a gained edge that join the same genes in opposite
#'   directions.
#' * `sign_before`, `sign_after`, `score_before`, `score_after`, `q_before`, `q_after`: from each
#'   network's full ranking, and `NA` where that lacks the edge.
#' @export
#' @examples
#' before <- data.frame(regulator = c("A", "B", "C"), target = c("B", "C", "D"), sign = 1)
#' after <- data.frame(regulator = c("A", "B", "D"), target = c("B", "C", "A"), sign = c(1, -1, 1))
#' changes <- compare_networks(before, after)
#' changes[1:6]
#' table(changes$change)
compare_networks <- function(before, after) {
  nets <- list(before = as_gene_network(before), after = as_gene_network(after))
  genes <- sort_names(joint_genes(nets$before, nets$after, names(nets)))
  directed <- nets$before$directed && nets$after$directed
  sides <- lapply(nets, comparable_edges, genes, directed)
  keys <- lapply(sides, edge_keys, genes, directed)
  key <- union(keys$before[sides$before$selected], keys$after[sides$after$selected])
  old <- take_rows(sides$before, match(key, keys$before))
  new <- take_rows(sides$after, match(key, keys$after))
  change <- rep("kept", length(key))
  change[which(old$sign * new$sign < 0L)] <- "flipped"
  change[!old$selected %in% TRUE] <- "gained"
  change[!new$selected %in% TRUE] <- "lost"
  ends <- pair_ends(key, genes)
  back <- change[match(pair_key(ends$target, ends$regulator, genes), key)]
  changes <- data.frame(
    regulator = genes[ends$regulator], target = genes[ends$target],
    change = factor(change, c("gained", "lost", "flipped", "kept")),
    reversed = change == "gained" & back %in% "lost" | change == "lost" & back %in% "gained",
    sign_before = old$sign, sign_after = new$sign, score_before = old$score,
    score_after = new$score, q_before = old$q_value, q_after = new$q_value
  )
  strength <- ifelse(change == "lost", old$score, new$score)
  take_rows(changes, order(changes$change, -strength, ends$regulator, ends$target))
}
