#include "isa.h"

#include <stdint.h>

#if ISA_HAS_AVX
#include <cpuid.h>

// The register states that the operating system saves on a context switch.
enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe6 };

// The features are bits of two registers of leaf 7.
static bool x86_has(const uint32_t in_ebx, const uint32_t in_ecx, const uint32_t saved_states) {
  const uint32_t leaf1_features = bit_OSXSAVE | bit_AVX | bit_POPCNT;
  uint32_t eax = 0, ebx = 0, ecx = 0, edx = 0;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || (ecx & leaf1_features) != leaf1_features) {
    return false;
  }
  __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  if ((eax & saved_states) != saved_states) {
    return false;
  }
  return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & in_ebx) == in_ebx &&
         (ecx & in_ecx) == in_ecx;
}
#endif

bool isa_usable(const isa set) {
#if ISA_HAS_AVX
  const uint32_t avx2 = bit_AVX2 | bit_BMI | bit_BMI2;
  if (set == ISA_AVX2 || (set >= ISA_AVX512 && AVX512_IS_EMULATED)) {
    return x86_has(avx2, 0, SAVES_AVX);
  }
  if (set >= ISA_AVX512) {
    return x86_has(avx2 | bit_AVX512F | bit_AVX512BW | bit_AVX512VL,
                   set == ISA_AVX512_VBMI ? bit_AVX512VBMI | bit_AVX512VBMI2 : 0, SAVES_AVX512);
  }
#endif
  return set == ISA_BASELINE || (set == ISA_NEON && ISA_HAS_NEON);
}
