# The pieces of a report, as lines of markdown. Users' text goes only into raw HTML, escaped, and
# the page never passes through knitr: so nothing in it is read as markup or run as code.

render_page <- function(lines, title, folder) {
  source <- file.path(folder, "report.md")
  # The heading is set as a variable, from a raw span, since a title would be read as markdown.
  heading <- sprintf("heading: '`%s`{=html}'", escape_html(title))
  header <- c("---", "pagetitle: report", heading, "---")
  writeLines(enc2utf8(c(header, lines)), source, useBytes = TRUE)
  format <- rmarkdown::html_document(
    toc = TRUE, toc_depth = 2L, theme = NULL, highlight = NULL, mathjax = NULL,
    template = system.file("report", "page.html", package = "tempoGRN"),
    pandoc_args = "--preserve-tabs"
  )
  rmarkdown::render(source, format, quiet = TRUE)
}

# Backticks and line breaks would end a raw block or span.
escape_html <- function(text) {
  text <- iconv(enc2utf8(as.character(text)), "UTF-8", "UTF-8", sub = "byte")
  for (special in c("&", "<", ">", "\"", "'", "`", "\n", "\r")) {
    text <- gsub(special, sprintf("&#%d;", utf8ToInt(special)), text, fixed = TRUE)
  }
  text
}

page_html <- function(html) {
  c("", "```{=html}", html, "```", "")
}

page_section <- function(heading, content, level = 2L) {
  if (length(content) > 0L) c("", paste(strrep("#", level), heading), content)
}

page_text <- function(paragraphs, class = "text") {
  if (length(paragraphs) > 0L) {
    page_html(c(
      sprintf("<div class=\"%s\">", class), paste0("<p>", escape_html(paragraphs), "</p>"), "</div>"
    ))
  }
}

# The first `most` rows, without the columns that are empty.
page_table <- function(table, most = nrow(table)) {
  if (nrow(table) == 0L) {
    return(NULL)
  }
  shown <- Filter(function(column) !all(is.na(column)), as.list(utils::head(table, most)))
  class <- ifelse(vapply(shown, is.numeric, NA), " class=\"number\"", "")
  cells <- Map(function(column, class) {
    sprintf("<td%s>%s</td>", class, escape_html(format_cells(column)))
  }, unname(shown), class)
  c(
    page_html(c(
      "<div class=\"table\"><table><thead><tr>",
      sprintf("<th%s>%s</th>", class, escape_html(names(shown))), "</tr></thead><tbody>",
      paste0("<tr>", do.call(paste0, cells), "</tr>"), "</tbody></table></div>"
    )),
    page_text(say_shown("These are the first %s of %s rows.", min(most, nrow(table)), nrow(table)))
  )
}

format_cells <- function(column) {
  text <- as.character(column)
  if (is.numeric(column)) {
    whole <- column == round(column) & abs(column) < 1e12
    text <- sprintf(ifelse(whole %in% TRUE, "%.0f", "%.3g"), as.double(column))
  }
  replace(text, is.na(column), "")
}

# A figure's title and subtitle are its text for screen readers.
page_figure <- function(plot, folder, height = 5) {
  name <- basename(tempfile("figure", folder, ".png"))
  ggplot2::ggsave(file.path(folder, name), plot, width = 8, height = height, dpi = 144)
  words <- paste(c(plot$labels$title, plot$labels$subtitle), collapse = ". ")
  page_html(sprintf("<p><img src=\"%s\" alt=\"%s\"></p>", name, escape_html(words)))
}
