# Draws docs/figures/network.png. Run it from the package's root, with the package installed.
library(tempoGRN)

set.seed(1)
net <- infer_dbn(example_course())
figure <- plot(net, all = TRUE, max_edges = 24) +
  ggplot2::labs(title = "infer_dbn() on the example data")
ggplot2::ggsave("docs/figures/network.png", figure, width = 7, height = 4.4, dpi = 120)
