# A truth table as a nested formula, which is short for most rules with many inputs.

# A formula for the patterns that are `wanted`, which are some but not all. `test(slot, mask)` and
# `join(operator, operands)` spell it, where `mask` has a bit for each level that passes the test.
decision_tree <- function(wanted, slots, levels, test, join) {
  joined <- function(operands, operator) {
    if (length(operands) == 1L) operands else join(operator, operands)
  }
  either <- function(terms) joined(vapply(terms, joined, "", "and"), "or")
  bits <- bitwShiftL(1L, seq_len(levels) - 1L)
  # The `terms`, each a vector of factors, hold in the patterns `covered`: all that are `needed`,
  # and any that are `allowed`. As in Minato and Morreale's irredundant sums of products, the widest
  # test comes last, and takes only what the others left.
  branch <- function(needed, allowed, slots) {
    if (all(allowed)) {
      return(list(terms = list(character()), covered = allowed))
    }
    dim(needed) <- dim(allowed) <- c(length(needed) / levels, levels)
    masks <- as.integer(allowed %*% bits)
    covered <- array(FALSE, dim(needed))
    terms <- list()
    for (mask in which(tabulate(masks) > 0L)) {
      left <- masks == mask & drop((needed & !covered) %*% bits) > 0
      if (!any(left)) next
      below <- branch(left, bitwAnd(masks, mask) == mask, slots[-1L])
      covered[below$covered, bitwAnd(bits, mask) > 0L] <- TRUE
      if (mask < sum(bits)) {
        factors <- if (length(below$terms) == 1L) below$terms[[1L]] else either(below$terms)
        below$terms <- list(c(test(slots[1L], mask), factors))
      }
      terms <- c(terms, below$terms)
    }
    list(terms = terms, covered = as.vector(covered))
  }
  either(branch(wanted, wanted, slots)$terms)
}
