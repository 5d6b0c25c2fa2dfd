library(testthat)
library(tempoGRN)

test_check("tempoGRN")
