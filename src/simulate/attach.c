#include "attach.h"

#include <stdbool.h>

// The urn holds a gene once for each of its edges, and once if it came without any.
void attach_preferentially(const int32_t *links, const int32_t genes, double (*draw)(double),
                           int32_t *urn, int32_t *earlier) {
  int64_t held = 0;
  for (int32_t gene = 0; gene < genes; earlier += links[gene++]) {
    for (int32_t count = 0; count < links[gene];) {
      earlier[count] = links[gene] == gene ? count + 1 : urn[(int64_t)draw((double)held)];
      bool is_new = true;
      for (int32_t before = 0; before < count; before++) {
        is_new &= earlier[before] != earlier[count];
      }
      count += is_new;
    }
    for (int32_t link = 0; link < links[gene]; link++) {
      urn[held++] = earlier[link];
    }
    for (int32_t link = 0; link < links[gene] || link == 0; link++) {
      urn[held++] = gene + 1;
    }
  }
}
