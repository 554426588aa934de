#include "adapters/sqlite/baked_codec.hpp"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>
#include <bit>

namespace dtc::sqlite {
namespace {

using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

void put(Bytes& bytes, std::uint64_t number) {
  std::array<std::uint8_t, 10> buffer{};
  const std::uint8_t* end = CodedOutputStream::WriteVarint64ToArray(number, buffer.data());
  const auto written = std::as_bytes(std::span(buffer).first(end - buffer.data()));
  bytes.insert(bytes.end(), written.begin(), written.end());
}

CodedInputStream reader_of(std::span<const std::byte> bytes) {
  return CodedInputStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                          static_cast<int>(bytes.size()));
}

/// The bits of a height on the plane of its neighbours. Within a power of two, a double's bits are linear in
/// its value, so on one of the terrain's triangles this misses by the rounding alone.
std::uint64_t predicted(std::span<const double> heights, std::size_t post) {
  const auto back = [&](std::size_t posts) { return std::bit_cast<std::uint64_t>(heights[post - posts]); };
  if (post < 2) return post == 0 ? 0 : back(1);
  if (post < posts_across) return 2 * back(1) - back(2);
  if (post % posts_across == 0) return back(posts_across);
  return back(1) + back(posts_across) - back(posts_across + 1);
}

}  // namespace

Bytes encode(const PerPost<double>& heights) {
  Bytes bytes;
  for (std::size_t post = 0; post < posts_in_tile; ++post) {
    const std::uint64_t miss = std::bit_cast<std::uint64_t>(heights[post]) - predicted(heights, post);
    put(bytes, miss << 1U ^ -(miss >> 63U));  // With the sign in the lowest bit.
  }
  return bytes;
}

bool decode(std::span<const std::byte> bytes, std::span<double, posts_in_tile> heights) {
  CodedInputStream in = reader_of(bytes);
  for (std::size_t post = 0; post < posts_in_tile; ++post) {
    std::uint64_t miss = 0;
    if (!in.ReadVarint64(&miss)) return false;
    heights[post] = std::bit_cast<double>(predicted(heights, post) + (miss >> 1U ^ -(miss & 1U)));
  }
  return true;
}

/// Runs of equal profiles: the length, the number of strata, and each one's soil and thickness.
Bytes encode(const PerPost<SoilProfile>& profiles) {
  Bytes bytes;
  for (const auto* run = profiles.begin(); run != profiles.end();) {
    const auto* end =
        std::find_if(run + 1, profiles.end(), [&](const SoilProfile& next) { return next != *run; });
    put(bytes, end - run);
    put(bytes, run->count);
    for (const Stratum& stratum :
         std::span(run->strata).first(std::min<std::size_t>(run->count, max_strata))) {
      put(bytes, stratum.soil);
      put(bytes, std::bit_cast<std::uint64_t>(stratum.thickness));
    }
    run = end;
  }
  return bytes;
}

bool decode(std::span<const std::byte> bytes, std::span<SoilProfile, posts_in_tile> profiles) {
  CodedInputStream in = reader_of(bytes);
  for (std::size_t post = 0; post < posts_in_tile;) {
    std::uint32_t length = 0;
    SoilProfile profile;
    if (!in.ReadVarint32(&length) || !in.ReadVarint32(&profile.count) || length > posts_in_tile - post)
      return false;
    for (Stratum& stratum :
         std::span(profile.strata).first(std::min<std::size_t>(profile.count, max_strata))) {
      std::uint32_t soil = 0;
      std::uint64_t thickness = 0;
      if (!in.ReadVarint32(&soil) || !in.ReadVarint64(&thickness)) return false;
      stratum = {static_cast<SoilId>(soil), std::bit_cast<double>(thickness)};
    }
    std::fill_n(&profiles[post], length, profile);
    post += length;
  }
  return true;
}

}  // namespace dtc::sqlite
