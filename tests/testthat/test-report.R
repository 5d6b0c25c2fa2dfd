for (package in c("ggplot2", "rmarkdown", "xml2")) skip_if_not_installed(package)
skip_if_not(rmarkdown::pandoc_available("2.0"))

report_of <- function(net, ...) {
  file <- write_report(net, withr::local_tempfile(fileext = ".html"), ...)
  xml2::read_html(file, encoding = "UTF-8", options = c("NONET", "HUGE", "NOERROR"))
}

texts <- function(page, path) {
  xml2::xml_text(xml2::xml_find_all(page, path))
}

test_that("a report holds every section, and needs no other file", {
  withr::local_seed(1)
  x <- rbind(as.matrix(small_course()), empty = NA)
  net <- prune_network(suppressMessages(infer_pgn(x, size = 1)))
  page <- report_of(net)
  expect_identical(
    texts(page, "//h2"),
    c("Network", "Best edges", "Rules", "Accuracy", "Data", "Settings", "What to cite")
  )
  expect_identical(texts(page, "//*[@id='best-edges']//tbody/tr[1]/td")[1:2], c("G1", "G2"))
  expect_true("empty" %in% texts(page, "//*[@id='data']//td"))
  expect_match(texts(page, "//*[@id='what-to-cite']"), "Jacomini")
  expect_true(all(summary(net)$verdict %in% texts(page, "//p")))
  expect_length(texts(page, "//img"), 4L)
  expect_match(texts(page, "//@src"), "^data:image/png")
  expect_length(texts(page, "//script | //link"), 0L)
})

test_that("names, titles and notes stay text", {
  markup <- c(
    "<script>x</script>", "`r 1 + 1`", "```", "*a* _b_ $c$", "[a](b)", "![](b.png)", "$body$",
    "a\n```\n# b", "&amp;", "\\x", "it's \"so\"", "-- ...", "TNF\u03b1", "001", "<!--"
  )
  net <- loaded_network(markup, list(regulator = seq_along(markup)[-1], target = rep(1L, 14L)))
  net$notes <- markup
  title <- paste(markup[-8], collapse = " ")
  page <- report_of(net, title = title)
  expect_identical(texts(page, "//h1 | //title"), rep(title, 2L))
  expect_true(all(markup %in% texts(page, "//td")))
  expect_true(all(markup %in% texts(page, "//p")))
  expect_identical(texts(page, "//h2"), c("Network", "Best edges", "What to cite"))
  expect_length(texts(page, "//script | //code"), 0L)
})

test_that("every method has its tables, settings and citations", {
  skip_if_not_installed("corpcor")
  withr::local_seed(1)
  for (infer in every_method()) {
    net <- suppressMessages(infer(small_course()))
    expect_match(edges_section(net, summary(net)), "<td>G1</td>", all = FALSE)
    expect_match(settings_section(net), "<td>calibrate</td><td>TRUE</td>", all = FALSE)
    expect_match(citation_section(net), "R package version", all = FALSE)
  }
})

test_that("the cost of the accuracy is bounded, and the report says how", {
  withr::local_seed(1)
  wide <- small_course(paste0("G", 1:260))
  net <- infer_pgn(wide, size = 1, regulators = c("G1", "G2"), calibrate = FALSE)
  expect_identical(nrow(bounded_assessment(net)), 200L)
  net$settings[c("size", "clusters", "regulators")] <- list(5L, "none", NULL)
  expect_match(bounded_assessment(net), "would take long")
  expect_null(getOption("tempoGRN.max_days"))
  expect_match(bounded_assessment(infer_coexpression(small_course())), "predicts nothing")
  short <- suppressMessages(infer_pgn(small_course()[, 1:4], size = 1))
  expect_match(bounded_assessment(short), "too short")
})

test_that("a failed report leaves the old file whole", {
  file <- text_file("old", ".html")
  net <- infer_pgn(small_course(), size = 1, calibrate = FALSE)
  net$settings$quantization <- "no such method"
  expect_error(write_report(net, file, accuracy = FALSE), class = "tempoGRN_error")
  expect_identical(readLines(file), "old")
  expect_error(write_report(net, "edges.csv"), class = "tempoGRN_error_format")
  expect_error(write_report(net, file, accuracy = "yes"), class = "tempoGRN_error_argument")
  expect_error(write_report(net, file.path(file, "a.html")), class = "tempoGRN_error_write")
})
