# A and E are coin flips. B copies A, C negates A, D = A xor E and F = A and not E.
logic_matrix <- function(samples = 80, others = 6) {
  x <- rbind(random_states(6, samples), random_states(others, samples))
  rownames(x) <- c(LETTERS[1:6], sprintf("G%d", seq_len(others)))
  a <- x["A", -samples]
  e <- x["E", -samples]
  x[c("B", "C", "D", "F"), -1] <- rbind(a, 1 - a, xor(a, e), a & !e)
  x
}

quiet_pgn <- function(...) {
  suppressMessages(infer_pgn(...))
}

edges_into <- function(net, target, all = FALSE) {
  edges <- edge_list(net, all)
  edges <- edges[edges$target == target, ]
  edges[order(edges$regulator), ]
}
