quiet_edges <- function(...) suppressMessages(edges_in(...))

test_that("a cell that lists genes gives an edge for each", {
  three <- c("A>B", "A>C", "D>B")
  for (cell in c("B,C", "B;C", "B, C", "B /// C", "B;C;")) {
    rows <- c(paste0("A\t", cell), "D\tB")
    expect_equal(quiet_edges("TF\ttarget", rows), three, label = cell)
    expect_equal(quiet_edges(rows), three, label = cell)
  }
  expect_equal(quiet_edges("TF\ttargets", "A\tB C", "D\tB|"), three)
  expect_equal(quiet_edges("regulator,targets", "A,B,C", "D,B"), three)
  expect_equal(quiet_edges("TF,target", "A,B,C,D"), c("A>B", "A>C", "A>D"))
  expect_equal(quiet_edges("TF,target", "A,B,ChIP", "D,B"), c("A>B", "D>B"))
  expect_equal(quiet_edges("target,regulators", "B,\"A,D\"", "C,A"), three)
  expect_equal(quiet_edges("tf\ttarget", "A\t7157;1029"), c("A>1029", "A>7157"))
  table <- data.frame(from = c("A;D", "A"), to = factor(c("B,C", "E")), sign = c(-1, 1))
  expect_message(expect_message(net <- read_network(table), "A;D"), "B,C")
  expect_equal(edge_signs_of(net), c("A>B-", "A>C-", "A>E+", "D>B-", "D>C-"))
  expect_error(quiet_edges("from\tto\tscore", "A\tB,C\t1", "A\tD\thigh"), "Line 3")
})

test_that("a name with a comma or a semicolon in it stays whole", {
  genes <- c("ADE5,7", "PIP1;2", "PIP2;10", "TP53|7157", "kinase, subunit B", "araBA[araB,araA]")
  expect_equal(read_network(data.frame(tf = "A", target = genes))$genes, c("A", genes))
  course <- quiet_course(matrix(sin(1:24), 4, dimnames = list(c("A", "B,C", "D", "E"), NULL)))
  prior <- suppressMessages(check_prior(data.frame(tf = "A", target = c("B,C", "D,E")), course))
  expect_setequal(prior$target, c("B,C", "D", "E"))
})

test_that("undirected edges are read as such, and go both ways among directed ones", {
  skip_if_not_installed("igraph")
  skip_if_not_installed("xml2")
  gephi <- function(types) {
    rows <- sprintf(c("B,A,%s,0,,,1", "C,B,%s,1,,,1"), types)
    c("Source,Target,Type,Id,Label,timeset,Weight", rows)
  }
  graph <- function(start, flags, end, attribute) {
    ends <- c('source="B" target="A"', 'source="C" target="B"')
    edges <- sprintf('<edge %s %s="%s"/>', ends, attribute, flags)
    c(start, sprintf('<node id="%s"/>', c("A", "B", "C")), edges, end)
  }
  for (flags in list(c(TRUE, TRUE), c(FALSE, FALSE), c(TRUE, FALSE))) {
    files <- list(
      gephi(ifelse(flags, "Directed", "Undirected")),
      c("source,target,is_directed", paste0(c("B,A,", "C,B,"), as.integer(flags))),
      graph(
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns"><graph edgedefault="undirected">',
        tolower(flags), "</graph></graphml>", "directed"
      ),
      graph(
        '<graph xmlns="http://www.cs.rpi.edu/XGMML" xmlns:cy="http://www.cytoscape.org">',
        as.integer(flags), "</graph>", "cy:directed"
      )
    )
    expected <- c("B>A", "C>B", c("A>B", "B>C")[!flags])
    for (lines in files) {
      net <- read_network(text_file(lines))
      expect_equal(net$directed, any(flags))
      expect_setequal(edge_signs_of(read_network(net, directed = TRUE)), expected)
      expect_setequal(do.call(paste, c(prior_edges(text_file(lines))[1:2], sep = ">")), expected)
    }
  }
})

test_that("a graph may be undirected as a whole", {
  skip_if_not_installed("xml2")
  skip_if_not_installed("jsonlite")
  files <- list(
    sub('directed="1"', 'directed="0"', CYTOSCAPE_FILES$.xgmml),
    sub('{"elements"', '{"directed": false, "elements"', CYTOSCAPE_FILES$.cyjs, fixed = TRUE)
  )
  for (lines in files) expect_false(read_network(text_file(lines))$directed)
})

test_that("the genes of a Cytoscape group are read, and the group is no gene", {
  skip_if_not_installed("xml2")
  net <- read_network(text_file(c(
    '<graph xmlns="http://www.cs.rpi.edu/XGMML"><node id="9" label="group"><att><graph id="8">',
    '<node id="1" label="A"/><node id="2" label="B"/><edge source="1" target="2"/>',
    '</graph></att></node><node id="3" label="C"/><edge source="2" target="3"/></graph>'
  )))
  expect_equal(net$genes, c("A", "B", "C"))
  expect_equal(edge_signs_of(net), c("A>B", "B>C"))
})

test_that("a complex of CollecTRI or OmniPath is one regulator, which was not measured", {
  table <- data.frame(
    source = c("COMPLEX:P1_P2", "P1"), target = "P3", source_genesymbol = c("FOS_JUN", "FOS"),
    target_genesymbol = "IL2", is_stimulation = TRUE, is_inhibition = FALSE
  )
  course <- quiet_course(matrix(sin(1:18), 3, dimnames = list(c("FOS", "JUN", "IL2"), NULL)))
  expect_message(prior <- check_prior(table, course), "FOS_JUN")
  expect_equal(prior$regulator, "FOS")
  expect_equal(check_prior(table, course, TRUE)$regulator, c("FOS", "FOS_JUN"))
})

test_that("semicolons within the cells of a CSV do not part its columns", {
  collectri <- c(
    "source,target,weight,TF.category,resources,PMID,sign.decision",
    "A,B,1,dbTF,X;Y,10000001;10000002,PMID", "A,C,-1,dbTF,X;Z,10000003,default activation"
  )
  expect_equal(edges_in(collectri), c("A>B+", "A>C-"))
  expect_equal(quiet_edges("TF,target", "A,B;C", "D,B;C"), c("A>B", "A>C", "D>B", "D>C"))
})

test_that("Cytoscape's selection and its numbers for the nodes say nothing of the network", {
  names <- c("A (pd) B", "A (pd) C")
  table <- data.frame(SUID = 1:2, name = names, selected = FALSE, source = 71, target = 72:73)
  expect_equal(edge_signs_of(read_network(table)), c("A>B", "A>C"))
  skip_if_not_installed("xml2")
  file <- withr::local_tempfile(fileext = ".xgmml", lines = c(
    '<graph directed="1"><node id="1" label="A"/><node id="2" label="B"/>',
    '<edge source="1" target="2"><att name="selected" value="0"/></edge></graph>'
  ))
  expect_equal(edge_signs_of(read_network(file)), "A>B")
})

test_that("a tool's codes for kinds of edge give neither signs nor scores", {
  edges <- edge_list(read_network(text_file(c("Source Target Type", "A B 1", "A C 2"), ".txt")))
  expect_identical(edges$target, c("B", "C"))
  expect_identical(edges$sign, rep(NA_integer_, 2))
  expect_identical(edges$score, c(1, 1))
})

test_that("yEd's nodes are named by their labels", {
  skip_if_not_installed("igraph")
  skip_if_not_installed("xml2")
  shape <- "<y:ShapeNode><y:NodeLabel>%s</y:NodeLabel></y:ShapeNode>"
  lines <- c(
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns"',
    ' xmlns:y="http://www.yworks.com/xml/graphml">',
    '<key for="node" id="d6" yfiles.type="nodegraphics"/><graph edgedefault="directed">',
    sprintf('<node id="n%d"><data key="d6">%s</data></node>', 0:1, sprintf(shape, c("A", "B"))),
    '<edge source="n1" target="n0"/></graph></graphml>'
  )
  expect_identical(edges_in(lines, extension = ".graphml"), "B>A")
})

test_that("a column of A and R gives signs, and one of confidence levels does not", {
  signs <- function(...) {
    edge_list(read_network(data.frame(tf = c("A", "A", "R"), target = c("I", "R", "I"), ...)))$sign
  }
  expect_identical(signs(effect = c("A", "R", "D")), c(1L, -1L, 0L))
  expect_identical(signs(how = c("a", "i", "?")), c(1L, -1L, NA))
  expect_identical(signs(mode = "A"), rep(1L, 3))
  expect_identical(signs(confidence = c("A", "D", "A")), rep(NA_integer_, 3))
  file <- withr::local_tempfile(lines = c("crp\tcyaA\tR", "crp\tlacZ\tA"))
  expect_identical(edge_list(suppressMessages(read_network(file)))$sign, c(-1L, 1L))
})

test_that("STRING's associations have no direction", {
  file <- withr::local_tempfile(lines = c("#node1\tnode2\tcombined_score", "A\tB\t.9", "B\tA\t.9"))
  net <- read_network(file)
  expect_false(net$directed)
  expect_equal(nrow(edge_list(net)), 1L)
})

test_that("a column of yes and no is no rival for the score", {
  table <- data.frame(Name.TF = "A", Name.Target = c("B", "C"), By = "ChIP", Few = c("Yes", "No"))
  expect_equal(edge_list(read_network(table))$target, c("B", "C"))
})

test_that("a column of dashes among others is a question, and one answer is no sign", {
  for (dashes in c("-", "- -")) {
    lines <- tab_lines(paste(c("A B 12 34", "A C 56 78", "B C 90 11"), dashes))
    file <- withr::local_tempfile(lines = lines)
    signs <- lapply(offered_by(read_network(file)), function(offer) {
      unique(edge_list(suppressMessages(do.call(read_network, c(file, offer))))$sign)
    })
    expect_setequal(unlist(signs), c(-1L, NA))
  }
})
