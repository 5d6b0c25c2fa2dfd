# Draws docs/figures/network.png. Run it from the package's root, with the package installed.
library(tempoGRN)

set.seed(1)
course <- simulate_time_course(
  simulate_network(20, in_degree = 1.3, repressors = 0.4),
  samples = 21, series = 10, process_noise = 0.3
)
figure <- plot(infer_dbn(course), all = TRUE, max_edges = 22) +
  ggplot2::labs(title = "infer_dbn() on a simulated time course")
ggplot2::ggsave("docs/figures/network.png", figure, width = 7, height = 4.6, dpi = 130)
