// Instruction sets: which ones this build holds and this processor runs. Include this header first
// in a file with floating-point kernels.
#ifndef TEMPOGRN_ISA_H
#define TEMPOGRN_ISA_H

// A fused multiply-add rounds differently, and only some instruction sets have one.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#endif

#include <stdbool.h>

// On x86-64 each holds those before it.
typedef enum { ISA_BASELINE, ISA_NEON, ISA_AVX2, ISA_AVX512, ISA_AVX512_VBMI, ISA_COUNT } isa;

// On Windows GCC aligns the stack to 16 bytes, yet spills wider registers as if they were aligned.
// These assembler macros turn every aligned move into its unaligned form, which is as fast. Unlike
// -muse-unaligned-vector-move they need no compiler flag and no recent assembler.
#if defined(__x86_64__) && defined(_WIN32) && !defined(__clang__)
#define UNALIGNED_MOVE(from, to) ".macro " #from " operands:vararg\n" #to " \\operands\n.endm\n"
__asm__(UNALIGNED_MOVE(vmovaps, vmovups) UNALIGNED_MOVE(vmovapd, vmovupd));
__asm__(UNALIGNED_MOVE(vmovdqa, vmovdqu));
__asm__(UNALIGNED_MOVE(vmovdqa32, vmovdqu32) UNALIGNED_MOVE(vmovdqa64, vmovdqu64));
#endif

// For tests on a processor without it; see step_avx512 in tools/check-slow.
#ifndef AVX512_IS_EMULATED
#define AVX512_IS_EMULATED 0
#endif

#if defined(__x86_64__)
#define ISA_HAS_AVX 1
#define TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#if AVX512_IS_EMULATED
#define TARGET_AVX512 TARGET_AVX2
#define TARGET_AVX512_VBMI TARGET_AVX2
#else
#define AVX512_FEATURES "avx512f,avx512bw,avx512vl,avx2,bmi,bmi2,popcnt"
#define TARGET_AVX512 __attribute__((target(AVX512_FEATURES)))
#define TARGET_AVX512_VBMI __attribute__((target(AVX512_FEATURES ",avx512vbmi,avx512vbmi2")))
#endif
#else
#define ISA_HAS_AVX 0
#define TARGET_AVX2
#define TARGET_AVX512
#endif

#if defined(__aarch64__)
#define ISA_HAS_NEON 1
#else
#define ISA_HAS_NEON 0
#endif

// For a body that is written once and compiled into one wrapper per instruction set.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

bool isa_usable(isa set);

#endif
