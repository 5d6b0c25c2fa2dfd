// A vector of lanes, and the few operations that the compiler's vector types lack. The including
// file sets LANE_BITS to 8 or 16 and at most one of LANES_AVX512, LANES_AVX2 and LANES_NEON. With
// the first, and 8 bits, it may set LANES_VBMI.
#ifndef TEMPOGRN_SEARCH_LANES_H
#define TEMPOGRN_SEARCH_LANES_H

#include "../common/isa.h"

#include <stdint.h>
#include <string.h>

#if LANE_BITS == 8
typedef uint8_t lane;
typedef int8_t signed_lane;
#define BY_WIDTH(narrow, wide) narrow
#else
typedef uint16_t lane;
typedef int16_t signed_lane;
#define BY_WIDTH(narrow, wide) wide
#endif

#if defined(LANES_AVX512)
#if AVX512_IS_EMULATED
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#else
#include <immintrin.h>
#endif
#define VECTOR_BYTES 64
#if defined(LANES_VBMI)
#define KERNEL_TARGET TARGET_AVX512_VBMI
#else
#define KERNEL_TARGET TARGET_AVX512
#endif
#define X86(operation) _mm512_##operation
typedef __m512i native;
#elif defined(LANES_AVX2)
#include <immintrin.h>
#define VECTOR_BYTES 32
#define KERNEL_TARGET TARGET_AVX2
#define X86(operation) _mm256_##operation
typedef __m256i native;
#else
#define VECTOR_BYTES 16
#define KERNEL_TARGET
#endif

#if defined(LANES_NEON)
#include <arm_neon.h>
#endif

#if LANE_BITS == 8 && (defined(X86) || defined(LANES_NEON))
#define LANES_SHUFFLE 1
#else
#define LANES_SHUFFLE 0
#endif

#if defined(LANES_VBMI)
#define LANES_PERMUTE 1
#else
#define LANES_PERMUTE 0
#endif

#if defined(X86) && !AVX512_IS_EMULATED
#define KEEP_IN_REGISTER(vector) __asm__("" : "+v"(vector))
#else
#define KEEP_IN_REGISTER(vector) (void)(vector)
#endif

#define KERNEL_INLINE ALWAYS_INLINE KERNEL_TARGET
#define KERNEL_FUNCTION static __attribute__((noinline)) KERNEL_TARGET
#define UNROLLED _Pragma("GCC unroll 9")
#define UNROLLED_PAIR _Pragma("GCC unroll 2")

enum { LANES = VECTOR_BYTES / sizeof(lane), LANE_TOP = (lane)-1, PAIRS = VECTOR_BYTES / 2 };

typedef lane lanes __attribute__((vector_size(VECTOR_BYTES)));
typedef signed_lane signed_lanes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t byte_pairs __attribute__((vector_size(VECTOR_BYTES)));

KERNEL_INLINE lanes lanes_max(const lanes a, const lanes b) {
#if defined(X86)
  return (lanes)BY_WIDTH(X86(max_epu8), X86(max_epu16))((native)a, (native)b);
#elif defined(LANES_NEON)
  return (lanes)BY_WIDTH(vmaxq_u8((uint8x16_t)a, (uint8x16_t)b),
                         vmaxq_u16((uint16x8_t)a, (uint16x8_t)b));
#else
  return b ^ ((a ^ b) & (lanes)(a > b));
#endif
}

KERNEL_INLINE lanes lanes_min(const lanes a, const lanes b) {
#if defined(X86)
  return (lanes)BY_WIDTH(X86(min_epu8), X86(min_epu16))((native)a, (native)b);
#elif defined(LANES_NEON)
  return (lanes)BY_WIDTH(vminq_u8((uint8x16_t)a, (uint8x16_t)b),
                         vminq_u16((uint16x8_t)a, (uint16x8_t)b));
#else
  return a ^ ((a ^ b) & (lanes)(a > b));
#endif
}

KERNEL_INLINE lanes lanes_signed_max(const lanes a, const lanes b) {
#if defined(X86)
  return (lanes)BY_WIDTH(X86(max_epi8), X86(max_epi16))((native)a, (native)b);
#elif defined(LANES_NEON)
  return (lanes)BY_WIDTH(vmaxq_s8((int8x16_t)a, (int8x16_t)b),
                         vmaxq_s16((int16x8_t)a, (int16x8_t)b));
#else
  return b ^ ((a ^ b) & (lanes)((signed_lanes)a > (signed_lanes)b));
#endif
}

// Takes the lanes as signed.
KERNEL_INLINE lanes lanes_abs(const lanes a) {
#if defined(X86)
  return (lanes)BY_WIDTH(X86(abs_epi8), X86(abs_epi16))((native)a);
#elif defined(LANES_NEON)
  return (lanes)BY_WIDTH(vabsq_s8((int8x16_t)a), vabsq_s16((int16x8_t)a));
#else
  const lanes negative = (lanes)((signed_lanes)a < 0);
  return (a ^ negative) - negative;
#endif
}

// The product of fractions of 16 bits, rounded down. The emulation lacks the instruction.
KERNEL_INLINE byte_pairs fraction_product(const byte_pairs a, const byte_pairs b) {
#if defined(X86) && !AVX512_IS_EMULATED
  return (byte_pairs)X86(mulhi_epu16)((native)a, (native)b);
#else
  byte_pairs product = {0};
  for (int32_t at = 0; at < PAIRS; at++) {
    product[at] = (uint16_t)((uint32_t)a[at] * b[at] >> 16);
  }
  return product;
#endif
}

// From a word that holds the value twice, which a load can broadcast alone.
KERNEL_INLINE byte_pairs repeat_pair(const uint32_t twice) {
  typedef uint32_t words __attribute__((vector_size(VECTOR_BYTES)));
  return (byte_pairs)((words){0} + twice);
}

// One bit per byte of a comparison's result.
KERNEL_INLINE uint64_t lanes_bits(const lanes mask) {
#if defined(LANES_AVX512)
  return _mm512_movepi8_mask((native)mask);
#elif defined(LANES_AVX2)
  return (uint32_t)_mm256_movemask_epi8((native)mask);
#else
  uint64_t halves[2], bits = 0;
  memcpy(halves, &mask, sizeof halves);
  for (int32_t byte = 0; (halves[0] | halves[1]) != 0 && byte < VECTOR_BYTES; byte++) {
    bits |= (uint64_t)(((bytes)mask)[byte] & 1U) << byte;
  }
  return bits;
#endif
}

KERNEL_INLINE bool lanes_any(const lanes mask) {
#if defined(X86)
  return lanes_bits(mask) != 0;
#else
  uint64_t halves[2];
  memcpy(halves, &mask, sizeof halves);
  return (halves[0] | halves[1]) != 0;
#endif
}

#if LANES_SHUFFLE
// A bit per lane.
KERNEL_INLINE uint64_t lanes_at_most(const lanes a, const lanes most) {
#if defined(LANES_AVX512)
  return _mm512_cmple_epu8_mask((native)a, (native)most);
#elif defined(LANES_AVX2)
  return lanes_bits((lanes)(a <= most));
#else
  const lanes bits =
      (lanes)(a <= most) & (lanes){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  return vaddv_u8(vget_low_u8((uint8x16_t)bits)) |
         (uint64_t)vaddv_u8(vget_high_u8((uint8x16_t)bits)) << 8;
#endif
}

// Writes the numbers of a word's set bits, counted from `first`, and returns how many they are. It
// may write 64 bytes. `by_byte` lists them for each byte.
KERNEL_INLINE int32_t list_bits(const uint64_t word, const uint8_t first,
                                const uint8_t by_byte[256][8], uint8_t *out) {
  const uint64_t each_byte = 0x0101010101010101U;
#if LANES_PERMUTE && !AVX512_IS_EMULATED
  (void)by_byte;
  typedef uint64_t words __attribute__((vector_size(VECTOR_BYTES)));
  const words numbers = (words){0, 8, 16, 24, 32, 40, 48, 56} * each_byte + 0x0706050403020100U;
  _mm512_storeu_si512(out, _mm512_maskz_compress_epi8(word, (native)((lanes)numbers + first)));
#else
  UNROLLED for (uint32_t shift = 0; shift < 64; shift += 8) {
    const uint8_t byte = (uint8_t)(word >> shift);
    uint64_t numbers;
    memcpy(&numbers, by_byte[byte], sizeof numbers);
    numbers += (first + shift) * each_byte;
    memcpy(out, &numbers, sizeof numbers);
    out += __builtin_popcount(byte);
  }
#endif
  return __builtin_popcountll(word);
}

KERNEL_INLINE lanes lanes_half_up(const lanes a) {
#if defined(X86)
  return (lanes)X86(avg_epu8)((native)a, (native){0});
#else
  return (lanes)vrshrq_n_u8((uint8x16_t)a, 1);
#endif
}

KERNEL_INLINE lanes lanes_add_capped(const lanes a, const lanes b) {
#if defined(X86)
  return (lanes)X86(adds_epu8)((native)a, (native)b);
#else
  return (lanes)vqaddq_u8((uint8x16_t)a, (uint8x16_t)b);
#endif
}
#endif

#if defined(X86) || defined(LANES_NEON)
KERNEL_INLINE lanes lanes_subtract_capped(const lanes a, const lanes b) {
#if defined(X86)
  return (lanes)X86(subs_epu8)((native)a, (native)b);
#else
  return (lanes)vqsubq_u8((uint8x16_t)a, (uint8x16_t)b);
#endif
}

// a j / 16, which must be under 16, for the `factors` of a scaled_row. Where two lanes are
// multiplied as one, what the high lane spills stays in the upper half of the low one.
KERNEL_INLINE lanes lanes_scale(const lanes a, const uint32_t factors) {
#if defined(X86)
  return (lanes)fraction_product((byte_pairs)a, repeat_pair(factors)) & 0xf;
#else
  return a * (lane)(factors >> 28) >> 4;
#endif
}

// Sixteen entries, as lanes_shuffle() takes them.
KERNEL_INLINE lanes lanes_table(const uint8_t *row) {
#if defined(LANES_AVX512)
  return (lanes)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)row));
#elif defined(LANES_AVX2)
  return (lanes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)row));
#else
  return (lanes)vld1q_u8(row);
#endif
}

// The entry at an index's lowest four bits, or 0 where its top bit is set.
KERNEL_INLINE lanes lanes_shuffle(const lanes table, const lanes index) {
#if defined(X86)
  return (lanes)X86(shuffle_epi8)((native)table, (native)index);
#else
  return (lanes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)index & 0x8f);
#endif
}

// row[index] for each byte under 16. A larger index gives 0 unless the caller rules it out.
KERNEL_INLINE lanes lanes_look_up(const uint8_t *row, const lanes index, const bool all_under_16) {
#if defined(X86)
  const __m128i entries = _mm_loadu_si128((const __m128i *)row);
#if defined(LANES_AVX512)
  const native table = _mm512_broadcast_i32x4(entries);
#else
  const native table = _mm256_broadcastsi128_si256(entries);
#endif
  // The shuffle gives 0 where the top bit is set, and ignores the three bits below it.
  const native flagged = X86(adds_epu8)((native)index, X86(set1_epi8)(0x70));
  return (lanes)X86(shuffle_epi8)(table, all_under_16 ? (native)index : flagged);
#else
  (void)all_under_16;
  return (lanes)vqtbl1q_u8(vld1q_u8(row), (uint8x16_t)index);
#endif
}
#endif

#if LANES_PERMUTE
// The entry at an index's lowest six bits.
KERNEL_INLINE lanes lanes_permute(const lanes table, const lanes index) {
  return (lanes)_mm512_permutexvar_epi8((native)index, (native)table);
}

// The entry of an aligned row at an index's lowest seven bits.
KERNEL_INLINE lanes lanes_permute_row(const uint8_t *row, const lanes index) {
  const native *const halves = (const native *)row;
  return (lanes)_mm512_permutex2var_epi8(halves[0], (native)index, halves[1]);
}
#endif

#endif
