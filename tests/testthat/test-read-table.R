quoted <- function(cells) array(paste0("\"", cells, "\""), dim(cells))

# Ways to save a table, none of which may change what it says.
SAVINGS <- list(
  tabs = join_cells,
  commas = function(cells) join_cells(cells, ","),
  padded = function(cells) join_cells(cells, " , "),
  bars = function(cells) join_cells(cells, "|"),
  spaces = function(cells) join_cells(quoted(cells), "  "),
  quotes = function(cells) join_cells(quoted(cells), ";"),
  decimal_comma = function(cells) join_cells(chartr(".", ",", cells), ";"),
  quoted_decimal_comma = function(cells) join_cells(quoted(chartr(".", ",", cells)), ","),
  windows = function(cells) paste0(join_cells(cells), "\r"),
  old_mac = function(cells) paste(join_cells(cells), collapse = "\r"),
  byte_order_mark = function(cells) paste0("\ufeff", paste(join_cells(cells), collapse = "\n")),
  title = function(cells) c("Table S1: expression, log2", "", join_cells(cells, ",")),
  padded_title = function(cells) {
    join_cells(rbind(c("Table S1", character(ncol(cells) - 1L)), "", cells), ",")
  },
  details = function(cells) c("Exported\t2024-01-01", "Rows\t12", join_cells(cells)),
  comments = function(cells) c("# made by a script", append(join_cells(cells), "# more", 2L)),
  excel_hint = function(cells) c("sep=;", join_cells(cells, ";")),
  blank_rows = function(cells) c(append(join_cells(cells), " ", 2L), "\t\t", ""),
  double_spaced = function(cells) paste0(join_cells(cells), "\n"),
  footnote = function(cells) c(join_cells(cells), "", "Source: the lab"),
  offset = function(cells) join_cells(cbind("", rbind("", cells), "")),
  capitals = function(cells) join_cells(replace(cells, 1L, toupper(cells[1L]))),
  annotated = function(cells) {
    notes <- c("Notes", "\"a, \"\"b\"\"\nc\"", character(nrow(cells) - 2L))
    join_cells(cbind(cells, notes), ",")
  },
  stray_quotes = function(cells) {
    join_cells(cbind(cells, c("Notes", rep("5\" end", nrow(cells) - 1L))))
  },
  opening_quotes = function(cells) {
    join_cells(cbind(cells, c("Notes", "\"big\" one", rep("\"5 end", nrow(cells) - 2L))))
  },
  row_numbers = function(cells) join_cells(cbind(c("", seq_len(nrow(cells) - 1L)), cells)),
  no_corner = function(cells) sub("^0\t", "", join_cells(cbind(seq_len(nrow(cells)) - 1L, cells))),
  units = function(cells) {
    join_cells(rbind(cells[1L, ], c("", rep("(a.u.)", ncol(cells) - 1L)), cells[-1L, ]))
  }
)

test_that("every layout gives the same course however it is saved", {
  withr::local_seed(1)
  data <- layout_cells()
  for (saving in names(SAVINGS)) {
    for (layout in sample(names(data$layouts), trials(2L, 5L))) {
      course <- quiet_read(text_file(SAVINGS[[saving]](data$layouts[[layout]])))
      values <- `colnames<-`(course$values, 1:8)
      expect_equal(
        list(values, course$samples$time, length(course$conditions)),
        list(data$values, data$time, 2L),
        label = paste(layout, saving)
      )
    }
  }
})

test_that("compressed files, other encodings and workbooks are read", {
  cells <- layout_cells()$layouts$times_in_header
  cells[2, 1] <- "caf\u00e9"
  lines <- join_cells(cells)
  expected <- quiet_read(text_file(lines))
  file <- withr::local_tempfile()
  for (packed in c(bzfile, xzfile, gzfile)) {
    withr::with_connection(list(out = packed(file, "wb")), writeLines(lines, out, useBytes = TRUE))
    expect_identical(quiet_read(file), expected)
  }
  writeBin(utils::head(readBin(file, "raw", 1e4), -20L), file)
  expect_refusal(read_time_course(file), "file")
  for (encoding in c("latin1", "UTF-16")) {
    writeBin(iconv(paste(lines, collapse = "\r\n"), "UTF-8", encoding, toRaw = TRUE)[[1]], file)
    expect_refusal(read_time_course(file), "encoding", "`encoding`")
    expect_identical(quiet_read(file, encoding = encoding), expected)
  }
  expect_refusal(read_time_course(file, encoding = "runes"), "argument", "encoding")

  skip_if_not_installed("readxl")
  skip_if_not_installed("openxlsx")
  book <- withr::local_tempfile(fileext = ".xlsx")
  table <- utils::type.convert(as.data.frame(cells), as.is = TRUE)
  openxlsx::write.xlsx(list(about = "Read me", data = table), book, colNames = FALSE, startRow = 3)
  expect_equal(quiet_read(book), expected)
  openxlsx::write.xlsx(list(old = table[1:3, ], new = table), book, colNames = FALSE)
  expect_refusal(read_time_course(book), "ambiguous", "worksheet")
  expect_equal(quiet_read(book, worksheet = "new"), expected)
})

test_that("numbers are read as people write them, and other words are named", {
  second_row <- function(cells, ...) {
    rows <- join_cells(cbind(c("gene", "A", "B"), rbind(seq_along(cells), seq_along(cells), cells)))
    course <- read_lines_of(rows, options = list(max_missing = 1, counts = FALSE, ...))
    unname(as.matrix(course)["B", ])
  }
  gaps <- c("", "NA", "n/a", "NaN", "#N/A", "#DIV/0!", "null", "-", ".", "-Inf")
  expect_identical(second_row(c(gaps, "1.5")), c(rep(NA, 10), 1.5))
  expect_identical(second_row(c("1E3", "\u22122.5", "1,234.5", "+.5")), c(1000, -2.5, 1234.5, 0.5))
  expect_identical(second_row(c("0,5", "1.234,5", "1\u00a0234,5")), c(0.5, 1234.5, 1234.5))
  expect_refusal(second_row(c("1,234", "2,500", "3")), "ambiguous", "decimal")
  expect_identical(second_row(c("1,234", "2,500", "3"), decimal = "."), c(1234, 2500, 3))
  for (word in c("about 2", "2d", "(2.5)", "0x1A")) {
    expect_refusal(second_row(c("1.5", word, "2.5")), "not_a_number", "Line 3, column \"2\"")
  }
  for (row in c("B,1.5,2", "B,1,5,2,3")) {
    expect_refusal(read_lines_of("gene,0,1,2", "A,1.5,2,3", row, "C,1,2,3"), "ragged", "Line 3")
  }
  expect_refusal(read_lines_of(""), "empty")
  expect_refusal(read_lines_of("gene,0,1,2"), "empty")
  expect_refusal(read_time_course(withr::local_tempdir()), "file")
})

test_that("blank lines, titles and repeated headers part series", {
  lengths_of <- function(...) rle(sample_table(read_lines_of(...))$series)$lengths
  rows <- function(time) paste0(time, ",1.5,", time + 0.5)
  expect_identical(lengths_of("time,A,B", rows(0:2), "", rows(3:6)), 3:4)
  expect_identical(lengths_of("time,A,B", rows(0:2), "time,A,B", rows(0:3)), 3:4)
  expect_identical(lengths_of("time,A,B", "first", rows(0:2), "second", rows(0:3)), 3:4)
  expect_identical(lengths_of("Z,A,B", rows(c(0.3, 0.1, 0.2)), "", rows(c(0.9, 0.7))), 3:2)
  merged <- paste0(c("a", "", "", "b", "", ""), ",", rows(1:6))
  expect_identical(lengths_of("series,time,A,B", merged), c(3L, 3L))
  numbered <- read_lines_of("flask,time,A,B", paste0(rep(1:2, each = 3), ",", rows(0:2)))
  expect_identical(rownames(numbered), c("A", "B"))
  stacked <- c("gene,0,1,2", "A,1.5,2,3", "B,2,1,3", "", "B,3,2,1", "A,1,1,2")
  expect_identical(lengths_of(stacked), c(3L, 3L))
  expect_refusal(lengths_of("time,A,B", rows(c(0, 2, 4, 1, 3, 5))), "ambiguous", "series")
})

test_that("rows around the header may hold the design", {
  body <- c("A,1.5,2,3,4,5,6", "B,2,1,3,6,5,4")
  expected <- c(wt = "wt", ko = "ko")
  grouped <- read_lines_of(",wt,,,ko,,", "gene,0,5,10,0,5,10", body)
  expect_identical(grouped$conditions, expected)
  below <- read_lines_of("id,a,b,c,d,e,f", "strain,wt,wt,wt,ko,ko,ko", "time,0,5,10,0,5,10", body)
  expect_identical(below$conditions, expected)
  expect_identical(sample_table(below)$time, sample_table(grouped)$time)
  stacked <- read_lines_of(
    "gene,strain,0,5,10", "A,wt,1.5,2,3", "A,ko,4,5,6", "B,ko,6,5,4", "B,wt,2,1,3"
  )
  expect_identical(stacked$conditions, expected)
  expect_refusal(read_lines_of(body), "ambiguous", "header")
  headless <- read_lines_of(body, options = list(header = FALSE))
  for (header in c("YORF,20,0,10", "id,time_20,time_0,time_10")) {
    course <- read_lines_of(header, "A,1.5,2,3", "B,2.5,1,3")
    expect_identical(unname(as.matrix(course)[, 3]), c(1.5, 2.5))
  }
  for (course in list(below, stacked, headless)) {
    expect_identical(unname(as.matrix(course)), unname(as.matrix(grouped)))
  }
})

test_that("numbers may name genes, and annotations are no samples", {
  course <- read_lines_of(
    "Geneid\tChr\tLength\ta\tb\tc", "001\t1\t900\t1.5\t2\t3", "100000\t2\t70\t3\t2\t1",
    "__no_feature\t\t\t5\t5\t6", "Total\t\t\t9.5\t9\t10"
  )
  expect_identical(dimnames(course), list(c("001", "100000"), c("a", "b", "c")))
  course <- read_lines_of("time,7157,672", "0,1.5,2", "1,2,3", "2,1,1")
  expect_identical(rownames(course), c("7157", "672"))
  expect_identical(rownames(read_lines_of("time,V1,V2", "5,1.5,2", "0,2,3")), c("V1", "V2"))
  both <- c("time,0,10,20", "1,1.5,2,3", "2,2,3,4", "3,1,1,2")
  expect_refusal(read_lines_of(both), "ambiguous", "genes_in")
  course <- read_lines_of(both, options = list(genes_in = "rows"))
  expect_identical(rownames(course), c("1", "2", "3"))
})

test_that("a large table is read just as a small one", {
  x <- named_values(8000L, paste0("t", 1:20))
  rownames(x) <- c(sprintf("%05d", 1:7998), "NA", "null")
  x[7900, 3] <- x[1000, 4] <- x[2, 2] <- NA
  cells <- rbind(c("id", colnames(x)), cbind(rownames(x), x))
  cells[3, 3] <- "null"
  lines <- join_cells(cells)
  tidy <- text_file(c("A title", lines))
  expect_equal(as.matrix(quiet_read(tidy)), x)
  expect_equal(as.matrix(read_lines_of(chartr(".\t", ",;", lines))), x)
  for (extra in list(c("", "# a comment"), strrep("\t", 20), lines[1])) {
    expect_equal(as.matrix(read_lines_of(append(lines, extra, 7950))), x)
  }
  with_line <- function(line) read_lines_of(replace(lines, 7901, line))
  expect_equal(as.matrix(with_line(sub("NA", "#N/A", lines[7901]))), x)
  expect_refusal(with_line(sub("NA", "high", lines[7901])), "not_a_number", "Line 7901")
  expect_refusal(with_line("07900\t1\t2"), "ragged", "Line 7901")
})

test_that("lines are found wherever a file's pieces end, and whatever ends a line", {
  file <- withr::local_tempfile()
  for (end in c("\n", "\r\n", "\r")) {
    for (size in 2^16 - 0:5) {
      lines <- c(strrep("x", size - 3L), "", "\"\u00e9\"", "last")
      writeBin(charToRaw(paste0("\ufeff", paste(lines, collapse = end))), file)
      expect_identical(read_lines(file), lines)
    }
  }
  many <- as.character(seq_len(3e5) %% 7L)
  expect_identical(read_lines(text_file(many)), c(many, ""))
})

test_that("a table with very long lines is read", {
  x <- t(named_values(40000L, paste0("s", 1:7)))
  file <- text_file(join_cells(rbind(c("time", colnames(x)), cbind(0:6, x))))
  expect_equal(unname(as.matrix(quiet_read(file))), unname(t(x)))
})

test_that("a data frame's columns may be whole numbers, or matrices from scale()", {
  x <- data.frame(time = 0:3, A = c(4L, 1L, 3L, 2L))
  x$B <- scale(c(1, 3, 1, 3), scale = FALSE)
  expect_identical(unname(as.matrix(quiet_course(x))), rbind(c(4, 1, 3, 2), c(-1, 1, -1, 1)))
})

test_that("a label typed in full-width letters is the same label", {
  strains <- c("wt", "wt", "\uff57\uff54", "wt", rep("mut", 4))
  course <- read_lines_of("strain,time,A,B", paste(strains, 0:3, 1:8 + 0.5, 8:1 + 0.25, sep = ","))
  expect_identical(sample_table(course)$series, rep(c("wt", "mut"), each = 4))
})

test_that("full-width digits are times and values", {
  course <- read_lines_of("gene,\uff10,10,\uff120,30", "A,\uff11\uff0e\uff15,2,3,1", "B,4.5,2,1,3")
  expect_equal(sample_table(course)$time, c(0, 10, 20, 30))
  expect_equal(unname(as.matrix(course)["A", ]), c(1.5, 2, 3, 1))
})

test_that("a column without a time has a name, even without a header cell", {
  file <- text_file(c("gene,,10,20,30", "A,1.5,2,3,1", "B,4.5,2,1,3"))
  expect_match(said_by(read_time_course(file)), "without a time: S1")
})

test_that("a GEO series matrix takes its design from the characteristics", {
  row <- function(name, cells) paste(c(name, paste0("\"", cells, "\"")), collapse = "\t")
  ids <- paste0("GSM", 1:6)
  course <- read_lines_of(
    row("!Series_title", "A study"), "", row("!Sample_title", letters[1:6]),
    row("!Sample_geo_accession", ids),
    row("!Sample_characteristics_ch1", paste("time:", rep(c("1 h", "0 min", "30 min"), 2))),
    row("!Sample_characteristics_ch1", paste("genotype:", rep(c("wt", "ko"), each = 3))),
    row("!Sample_characteristics_ch1", rep("age: 8 weeks", 6)), "!series_matrix_table_begin",
    row("\"ID_REF\"", ids), "\"1_at\"\t1.5\t2\t3\t4\t5\t6", "\"2_at\"\t1\tnull\t3\t4\t5\t7",
    "!series_matrix_table_end"
  )
  expect_identical(colnames(course), ids[c(2, 3, 1, 5, 6, 4)])
  expect_identical(sample_table(course)$time, rep(c(0, 30, 60), 2))
  expect_identical(course$conditions, c(wt = "wt", ko = "ko"))
})

test_that("a cell reads the same in a table of any size, and beside any other", {
  cells <- c("1.#IND", "-1.#IND", "1.#QNAN", "1.#INF", "-1.#INF00", "#N/A", "NaN%", "null", "1e400")
  for (genes in c(20L, 6000L)) {
    x <- named_values(genes, paste0("t", seq_along(cells)))
    text <- cbind(rownames(x), x)
    text[genes - 7L, -1L] <- cells
    x[genes - 7L, ] <- NA
    for (one in c("1000", "\"1,000.0\"")) {
      text[3L, -1L] <- one
      x[3L, ] <- 1000
      lines <- join_cells(rbind(c("gene", colnames(x)), text))
      course <- read_lines_of(lines, options = list(counts = FALSE))
      expect_true(isTRUE(all.equal(as.matrix(course), x[-(genes - 7L), ])))
    }
  }
})

test_that("stray zero bytes change nothing", {
  lines <- join_cells(layout_cells()$layouts$times_in_header)
  bytes <- charToRaw(paste0(lines, "\n", collapse = ""))
  file <- withr::local_tempfile()
  writeBin(c(append(bytes, raw(2), 40), raw(9)), file)
  expect_identical(quiet_read(file), read_lines_of(lines))
})

test_that("gene names with digits do not turn a table round", {
  names <- list(sprintf("YAL00%dW", c(1, 2, 5)), c("H1", "H2", "H4"), paste0(107:109, "_s_at"))
  x <- named_values(3L, 1:4)
  for (genes in names) {
    rows <- join_cells(cbind(genes, x))
    expect_identical(rownames(read_lines_of(rows)), genes)
    expect_identical(rownames(read_lines_of("\t0h\t1h\t2h\t3h", rows)), genes)
  }
  worded <- read_lines_of("\ta\tb\tc\td", join_cells(cbind(names[[1]], x)))
  expect_identical(rownames(worded), names[[1]])
  both <- text_file(c("\tt0\tt1\tt2\tt3", join_cells(cbind(names[[2]], x))))
  genes <- lapply(offered_by(read_time_course(both)), function(offer) {
    rownames(do.call(quiet_read, c(both, offer)))
  })
  expect_identical(genes, list(names[[2]], paste0("t", 0:3)))
})

test_that("genes may be stacked by time, with a column per series", {
  rows <- paste(c("A", "B"), rep(0:2, each = 2), 1:6 + 0.5, 6:1, sep = ",")
  course <- read_lines_of("gene,time,wt,ko", rows)
  expect_identical(unname(as.matrix(course)["B", ]), c(2.5, 4.5, 6.5, 5, 3, 1))
  expect_identical(course$conditions, c(wt = "wt", ko = "ko"))
})

test_that("a list in a column does not change the separator", {
  course <- read_lines_of("gene,0,1,2,terms", "A,1.5,2,3,GO:1;GO:2", "B,2,1,3,GO:1;GO:3;GO:4")
  expect_identical(gene_table(course)$terms, c("GO:1;GO:2", "GO:1;GO:3;GO:4"))
})

test_that("one repeated gene and a footnote make no second series", {
  rows <- c("gene,0,1,2", "A,1.5,2,3", "B,2,1,3", "A,2.5,2,1", "", "Source: the lab")
  course <- read_lines_of(rows, options = list(duplicates = "mean"))
  expect_identical(unname(as.matrix(course)), rbind(c(2, 2, 2), c(2, 1, 3)))
})

test_that("the other columns of a stacked table describe its genes or its series", {
  course <- read_lines_of(
    "gene,symbol,inoculum,0,5,10", "g1,A,flu,1.5,2,3", "g2,B,flu,2,1,3", "",
    "g1,A,mock,4,5,6", "g2,B,mock,6,5,4"
  )
  expect_identical(gene_table(course), data.frame(gene = c("g1", "g2"), symbol = c("A", "B")))
  expect_identical(sample_table(course)$inoculum, rep(c("flu", "mock"), each = 3))
})

test_that("the targets of a qPCR table are its genes", {
  cycles <- c(21.3, 27.1, 20.8, 24.6, 21.1, 25.9)
  rows <- paste(rep(c("0h", "2h", "6h"), each = 2), c("A", "B"), cycles, sep = ",")
  course <- read_lines_of("Sample,Target,Ct", rows)
  expect_identical(as.matrix(course)["B", ], c(`0h` = 27.1, `2h` = 24.6, `6h` = 25.9))
})

test_that("merged times may stand over the replicates, or name a file each", {
  values <- named_values(3L, 1:12)
  body <- cbind(rownames(values), values)
  times <- rep(c("0 h", "", "4 h", "", "24 h", ""), 2L)
  groups <- c("WT", rep("", 5L), "KO", rep("", 5L))
  for (corner in 1:3) {
    head <- cbind(replace(character(3L), corner, "Gene"), rbind(groups, times, c("R1", "R2")))
    course <- read_lines_of(join_cells(rbind(head, body)))
    expect_times(sample_table(course), c(0, 4, 24), 4)
    expect_equal(as.matrix(course)[, 1:3], values[, c(1, 3, 5)], ignore_attr = TRUE)
    expect_setequal(course$conditions, c("WT", "KO"))
  }
  folder <- withr::local_tempdir()
  files <- vapply(1:3, FUN.VALUE = "", function(k) {
    table <- data.frame(gene = rownames(values), WT_1 = values[, k], WT_2 = values[, k + 3L])
    write_rows(table, folder, c("0h.tsv", "4h.tsv", "24h.tsv")[k])
  })
  expect_times(sample_table(quiet_read(files)), c(0, 4, 24), 2)
  expect_equal(as.matrix(quiet_read(files)), values[, 1:6], ignore_attr = TRUE)
})

test_that("a workbook's dates and times of day are read as they were typed", {
  skip_if_not_installed("readxl")
  skip_if_not_installed("openxlsx")
  file <- withr::local_tempfile(fileext = ".xlsx")
  read <- function(serials, format) {
    book <- openxlsx::buildWorkbook(data.frame(time = serials, t(named_values(3L, 1:3))))
    openxlsx::addStyle(book, 1L, openxlsx::createStyle(numFmt = format), 2:4, 1L)
    openxlsx::saveWorkbook(book, file, overwrite = TRUE)
    course <- quiet_read(file)
    list(sample_table(course)$time, course$time_unit)
  }
  expect_equal(read(c(20, 23.5, 2) / 24, "hh:mm"), list(c(20, 23.5, 26), "h"))
  expect_equal(read(c(0, 2, 70), "[h]:mm"), list(c(0, 48, 1680), "h"))
  expect_equal(read(45322 + c(0, 1, 4), "dd/mm/yyyy"), list(c(0, 1, 4), "d"))
  expect_equal(read(45322 + c(0, 0.5, 4), "dd/mm/yyyy hh:mm"), list(c(0, 0.5, 4), "d"))
  openxlsx::write.xlsx(data.frame(gene = c(1e5, 7157, 2e6), named_values(3L, 0:3)), file)
  expect_identical(rownames(quiet_read(file)), c("100000", "7157", "2000000"))
})

test_that("genes that a spreadsheet made into dates are named, and never merged", {
  values <- `rownames<-`(named_values(3L), c("1-Mar", "2-Sep", "ACTB"))
  expect_match(said_by(time_course(values)), "into dates: 1-Mar, 2-Sep")
  expect_refusal(time_course(values[c(1, 1:3), ], duplicates = "sum"), "duplicates", "one date")
})

test_that("many hundreds beside numbers such as 1,234 show a mark between thousands", {
  counts <- named_counts(paste0(0:5, "h"))
  for (mark in c(",", ".")) {
    cells <- gsub(",", mark, formatC(counts, format = "d", big.mark = ","))
    rows <- join_cells(rbind(c("gene", colnames(counts)), cbind(rownames(counts), cells)), ";")
    expect_equal(as.matrix(read_lines_of(rows)), logged_counts(counts))
  }
})
