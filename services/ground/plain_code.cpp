#include "services/ground/plain_code.hpp"

#include "services/ground/stamp_code.hpp"

namespace dtc {
namespace {

/// The other code never starts so: it would have all posts, and skip some.
constexpr std::uint32_t mark = 0x00ff;
constexpr std::uint32_t mark_bits = 16;
constexpr std::uint32_t width_bits = 6;

/// The stamp's place, height, loose soil, compaction and material; and the two words of the snow.
using Values = std::array<std::uint32_t, 7>;
constexpr std::size_t soil_fields = 5;
using Rows = std::array<std::uint32_t, tile_side>;

Values values_of(const Post& post, std::uint32_t stamp) {
  const auto bits = [](auto value) { return static_cast<std::uint32_t>(value); };
  return {stamp,
          folded(bits(post.height)),
          bits(post.loose),
          bits(post.compaction),
          bits(post.material),
          bits(snow_word(post)),
          post.snow_time};
}

Post post_from(const Values& values) {
  const auto whole = [](std::uint32_t value) { return static_cast<std::int32_t>(value); };
  return {whole(unfolded(values[1])),
          whole(values[2]),
          whole(values[3]),
          whole(values[4]),
          static_cast<std::int16_t>(values[5]),
          static_cast<std::int16_t>(values[5] >> 16U),
          values[6]};
}

/// Where the values of a post lie among its bits.
struct Layout {
  Values widths{};
  Values starts{};
  std::uint32_t bits = 0;

  explicit Layout(const Values& given) : widths(given) {
    for (std::size_t field = 0; field < widths.size(); ++field)
      starts[field] = std::exchange(bits, bits + widths[field]);
  }
  /// The usual case, in which a post is written or read at one go.
  bool is_one_word() const { return bits == starts[soil_fields] && bits <= 56; }
};

void write_rows(BitWriter& out, const Rows& rows) {
  std::uint32_t used = 0;
  for (std::uint32_t y = 0; y < tile_side; ++y) used |= (rows[y] != 0 ? 1U : 0U) << y;
  out.put(used, tile_side);
  for (const std::uint32_t row : rows) out.put(row, row != 0 ? tile_side : 0);
}

void write_post(BitWriter& out, const Layout& layout, const Values& values) {
  if (!layout.is_one_word()) {
    for (std::size_t field = 0; field < values.size(); ++field) out.put(values[field], layout.widths[field]);
    return;
  }
  const auto placed = [&](std::size_t field) { return std::uint64_t{values[field]} << layout.starts[field]; };
  out.put(values[0] | placed(1) | placed(2) | placed(3) | placed(4), layout.bits);
}

Values read_post(BitReader& in, const Layout& layout) {
  if (!layout.is_one_word()) {
    Values values{};
    for (std::size_t field = 0; field < values.size(); ++field) values[field] = in.get(layout.widths[field]);
    return values;
  }
  const std::uint64_t word = in.peek_and_skip(layout.bits);
  const auto part = [&](std::size_t field) {
    return low_bits(word >> layout.starts[field], layout.widths[field]);
  };
  return {part(0), part(1), part(2), part(3), part(4)};
}

}  // namespace

std::span<const std::byte> encode_plainly(std::span<const StampedPost> posts, const StampList& stamps,
                                          Stamp& last, CodeBuffer& buffer) {
  Rows rows{};
  Post all;  // Each field has the bits that any post's has.
  std::uint32_t heights = 0;
  for (const auto& [index, post, stamp] : posts) {
    rows[index.y & (tile_side - 1)] |= 1U << (index.x & (tile_side - 1));
    heights |= folded(static_cast<std::uint32_t>(post.height));
    all = {0,
           all.loose | post.loose,
           all.compaction | post.compaction,
           all.material | post.material,
           static_cast<std::int16_t>(all.snow_height | post.snow_height),
           static_cast<std::int16_t>(all.snow_mass | post.snow_mass),
           all.snow_time | post.snow_time};
  }
  Values widths = values_of(all, stamps.size - 1);
  widths[1] = heights;
  for (std::uint32_t& width : widths) width = width_of(width);

  BitWriter head(buffer.data());
  head.put(mark, mark_bits);
  write_rows(head, rows);
  write_stamps(head, stamps, last);
  for (const std::uint32_t width : widths) head.put(width, width_bits);
  BitWriter out = head;  // A copy that nothing else has seen stays in registers.
  const Layout layout(widths);
  for (std::size_t i = 0; i < posts.size(); ++i)
    write_post(out, layout, values_of(posts[i].post, stamps.places[i]));
  return out.finish();
}

bool is_plain(std::span<const std::byte> code) {
  return BitReader(code).get(mark_bits) == mark;
}

bool decode_plain(TileIndex tile, std::span<const std::byte> code, Stamp& last,
                  std::vector<StampedPost>& posts) {
  BitReader head(code.subspan(std::min<std::size_t>(mark_bits / 8, code.size())));
  const std::uint32_t used = head.get(tile_side);
  Rows rows{};
  std::size_t count = 0;
  for (std::uint32_t y = 0; y < tile_side; ++y) {
    rows[y] = head.get((used >> y & 1U) * tile_side);
    count += std::popcount(rows[y]);
  }
  StampList stamps;
  if (!read_stamps(head, count, stamps, last)) return false;
  Values widths{};
  for (std::uint32_t& width : widths) width = head.get(width_bits);
  if (std::ranges::max(widths) > 32) return false;

  const Layout layout(widths);
  BitReader in = head;
  posts.resize(posts.size() + count);
  auto next = posts.end() - static_cast<std::ptrdiff_t>(count);
  bool sound = true;
  for (std::int32_t y = 0; y < tile_side; ++y) {
    for (std::uint32_t row = rows[y]; row != 0; row &= row - 1) {
      const Values values = read_post(in, layout);
      sound = sound && values[0] < stamps.size;
      *next++ = {post_of(tile, y * tile_side + std::countr_zero(row)), post_from(values),
                 stamps[sound ? values[0] : 0]};
    }
  }
  return sound && in.finished();
}

}  // namespace dtc
