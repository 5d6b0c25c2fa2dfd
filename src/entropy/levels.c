#include "levels.h"

// Above the number of moves, so that a target's stream does not depend on whether there is a null.
enum { STREAMS_PER_TARGET = 256 };

level_target level_target_layout(const level_data *data, arena *memory) {
  const profiles *const regulators = &data->regulators;
  level_target target = {
      .states = arena_take(memory, (size_t)regulators->samples, sizeof(int32_t)),
      .parts = strata_layout(data->set, regulators, data->most_members, memory),
      .results = arena_take(memory, (size_t)regulators->count + 1, sizeof(scan_result))};
  profiles_layout(&target.now, 1, regulators->samples, regulators->levels, memory);
  profiles_layout(&target.past, 1, regulators->samples, regulators->levels, memory);
  return target;
}

static void pack_moved(const int32_t *matrix, const pair_request *request, int32_t *states,
                       profiles *packed) {
  const int32_t *const column = matrix + (size_t)request->target * (size_t)packed->samples;
  for (int32_t row = 0; row < packed->samples; row++) {
    states[row] = column[request->rows[row]];
  }
  profiles_pack(packed, states);
}

void level_target_load(const level_data *data, const pair_request *request, level_target *target) {
  pack_moved(data->targets, request, target->states, &target->now);
  if (data->pasts) {
    pack_moved(data->pasts, request, target->states, &target->past);
  }
  strata_start(&target->parts, target->now.masks, NULL);
  target->random = random_start(data->seed, request->target * STREAMS_PER_TARGET + request->move);
}
