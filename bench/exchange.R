# Dynamics and model files against BoolNet, on a random network of 1,000 genes with three inputs
# each. Run it from the package's root.
source("bench/common.R")

set.seed(1)
files <- c(bnet = tempfile(fileext = ".bnet"), sbml = tempfile(fileext = ".sbml"))
BoolNet::saveNetwork(BoolNet::generateRandomNKNetwork(1000, 3), files[1L], generateDNFs = "short")
theirs <- BoolNet::loadNetwork(files[["bnet"]])
ours <- read_network(files[["bnet"]])
start <- stats::rbinom(1000, 1L, 0.5)

times <- rbind(
  "run 200 steps" = c(
    cpu_seconds(run_network(ours, start = start, steps = 200)),
    cpu_seconds(Reduce(\(state, step) BoolNet::stateTransition(theirs, state), 1:200, start))
  ),
  "read .bnet" = c(
    cpu_seconds(read_network(files[["bnet"]])), cpu_seconds(BoolNet::loadNetwork(files[["bnet"]]))
  ),
  "write SBML" = c(
    cpu_seconds(write_network(ours, files[["sbml"]])),
    cpu_seconds(BoolNet::toSBML(as_boolnet(ours), tempfile()))
  ),
  "read SBML" = c(
    cpu_seconds(read_network(files[["sbml"]])), cpu_seconds(BoolNet::loadSBML(files[["sbml"]]))
  )
)
show_table(data.frame(
  task = rownames(times), tempoGRN = times[, 1L], BoolNet = times[, 2L],
  ratio = times[, 2L] / times[, 1L], row.names = NULL
))
