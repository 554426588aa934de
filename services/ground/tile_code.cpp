#include "services/ground/tile_code.hpp"

#include "services/ground/plain_code.hpp"
#include "services/ground/stamp_code.hpp"

namespace dtc {
namespace {

enum Field : std::uint8_t { stamp, height, loose, compaction, material, field_count };

/// The width that each field's first miss is expected to have.
constexpr std::array<std::uint32_t, field_count> first_width{1, 8, 4, 4, 2};
constexpr std::uint32_t snow_width = 5;

using Numbers = std::array<std::uint32_t, tile_posts>;

/// The median predictor of LOCO-I (Weinberger, Seroussi and Sapiro), which follows edges and slopes.
std::int32_t median(std::int64_t west, std::int64_t south, std::int64_t corner) {
  return static_cast<std::int32_t>(
      std::clamp(west + south - corner, std::min(west, south), std::max(west, south)));
}

std::int32_t scaled(std::int64_t value, std::int64_t to, std::int64_t from) {
  return static_cast<std::int32_t>(from == 0 || value == 0 ? value : (value * to + from / 2) / from);
}

/// Calls `code(field, post's number, guess, value)` for each value, with a guess from those before it alone.
void guess_each(auto posts, Numbers& stamps, auto&& code) {
  constexpr int none = -1;
  std::array<int, tile_side> columns{};  // The last post in each.
  columns.fill(none);
  // Soil is heaped and pressed roughly in proportion to the height, so the extremes so far are the models.
  std::array<Post, 2> extremes{};
  std::int32_t last_material = 0;
  int corner = none;
  for (int i = 0; i < static_cast<int>(posts.size()); ++i) {
    auto& post = posts[i].post;
    const int south = std::exchange(columns[posts[i].index.x & (tile_side - 1)], i);
    const bool has_west = i > 0 && posts[i - 1].index.x + 1 == posts[i].index.x;
    const int like = south == none ? i - 1 : south;
    code(stamp, i, like == none ? 0 : stamps[like], stamps[i]);

    std::int32_t guess = like == none ? 0 : posts[like].post.height;
    if (has_west && south != none) {
      guess = corner == none ? posts[i - 1].post.height
                             : median(posts[i - 1].post.height, guess, posts[corner].post.height);
    }
    corner = south;
    code(height, i, guess, post.height);

    Post& extreme = extremes[post.height < 0 ? 1 : 0];
    const Post& model = like != none && posts[like].post.height == post.height ? posts[like].post : extreme;
    code(loose, i, scaled(model.loose, post.height, model.height), post.loose);
    code(compaction, i, scaled(model.compaction, post.height, model.height), post.compaction);
    code(material, i, post.loose == 0 ? 0 : last_material, post.material);
    if (post.loose != 0) last_material = post.material;
    if (post.height < 0 ? post.height <= extreme.height : post.height >= extreme.height) extreme = post;
  }
}

void write_places(BitWriter& out, std::span<const StampedPost> posts) {
  std::array<Scale, 2> scales{Scale(3), Scale(3)};
  std::array<std::uint32_t, 2> before{};
  out.put(static_cast<std::uint32_t>(posts.size() - 1), 8);
  std::int32_t next = 0;
  for (std::size_t i = 0; i < posts.size();) {
    const std::int32_t first = slot_of(posts[i].index);
    const auto skipped = static_cast<std::uint32_t>(first - next);
    for (next = first; i < posts.size() && slot_of(posts[i].index) == next; ++i) ++next;
    const std::array run{skipped, static_cast<std::uint32_t>(next - first)};
    for (const std::size_t j : {0, 1}) out.put(folded(run[j] - before[j]), scales[j]);
    before = run;
  }
}

bool read_places(BitReader& in, TileIndex tile, std::vector<StampedPost>& posts) {
  std::array<Scale, 2> scales{Scale(3), Scale(3)};
  std::array<std::uint32_t, 2> run{};
  std::int32_t slot = 0;
  for (std::uint32_t left = in.get(8) + 1; left > 0; left -= run[1]) {
    for (const std::size_t j : {0, 1}) run[j] += unfolded(in.get(scales[j]));
    if (run[1] == 0 || run[1] > left || std::uint64_t{run[0]} + run[1] + slot > tile_posts) return false;
    slot += static_cast<std::int32_t>(run[0]);
    for (std::uint32_t i = 0; i < run[1]; ++i) posts.push_back({post_of(tile, slot++)});
  }
  return true;
}

void write_misses(BitWriter& out, std::span<const std::uint32_t> misses, Scale sizes) {
  Scale runs(2);
  BitWriter own = out;  // A local copy stays in registers, where any store of bytes might alias the other.
  for (auto next = misses.begin(); next != misses.end(); ++next) {
    const auto first = next;
    next = std::find_if(next, misses.end(), [](std::uint32_t miss) { return miss != 0; });
    own.put(static_cast<std::uint32_t>(next - first), runs);
    if (next == misses.end()) break;
    own.put(folded(*next) - 1, sizes);
  }
  out = own;
}

bool read_misses(BitReader& in, std::span<std::uint32_t> misses, Scale sizes) {
  Scale runs(2);
  std::ranges::fill(misses, 0);
  for (std::uint64_t next = 0; next < misses.size(); ++next) {
    next += in.get(runs);
    if (next >= misses.size()) return next == misses.size();
    misses[next] = unfolded(in.get(sizes) + 1);
  }
  return true;
}

/// Calls `code(post's number, guess, value)` for one field of the snow.
template <class Value>
void guess_snow(auto posts, Value Post::* field, auto&& code) {
  std::array<Value, tile_side> columns{};
  std::array<bool, tile_side> known{};
  Value west = 0;
  Value corner = 0;
  for (int i = 0; i < static_cast<int>(posts.size()); ++i) {
    const auto column = static_cast<std::size_t>(posts[i].index.x & (tile_side - 1));
    const Value south = std::exchange(known[column], true) ? columns[column] : west;
    const bool has_west = i > 0 && posts[i - 1].index.x + 1 == posts[i].index.x;
    code(i, has_west ? static_cast<Value>(median(west, south, corner)) : south, posts[i].post.*field);
    corner = south;
    west = columns[column] = posts[i].post.*field;
  }
}

/// Stops at the first for which `visit` is false.
bool for_each_snow_field(auto&& visit) {
  return visit(&Post::snow_height) && visit(&Post::snow_mass) && visit(&Post::snow_time);
}

void write_snow(BitWriter& out, std::span<const StampedPost> posts) {
  for_each_snow_field([&](auto field) {
    Numbers misses;
    guess_snow(posts, field, [&](int i, auto guess, auto value) {
      misses[i] = static_cast<std::uint32_t>(value) - static_cast<std::uint32_t>(guess);
    });
    write_misses(out, std::span(misses).first(posts.size()), Scale(snow_width));
    return true;
  });
}

bool read_snow(BitReader& in, std::span<StampedPost> posts) {
  return for_each_snow_field([&](auto field) {
    Numbers misses;
    if (!read_misses(in, std::span(misses).first(posts.size()), Scale(snow_width))) return false;
    guess_snow(posts, field, [&]<class Value>(int i, Value guess, Value& value) {
      value = static_cast<Value>(static_cast<std::uint32_t>(guess) + misses[i]);
    });
    return true;
  });
}

/// A tile that many vehicles have crossed defeats the guesses, so it gets a code that is quicker instead.
bool is_churned(std::size_t posts, const StampList& stamps) {
  return posts > tile_posts / 2 && stamps.size > 8;
}

}  // namespace

std::span<const std::byte> encode_tile(std::span<const StampedPost> posts, Stamp& last, CodeBuffer& buffer) {
  StampList table(posts);
  if (is_churned(posts.size(), table)) return encode_plainly(posts, table, last, buffer);
  std::array<Numbers, field_count> misses;
  guess_each(posts, table.places, [&](Field field, int i, auto guess, auto value) {
    misses[field][i] = static_cast<std::uint32_t>(value) - static_cast<std::uint32_t>(guess);
  });

  BitWriter out(buffer.data());
  write_places(out, posts);
  write_stamps(out, table, last);
  for (std::size_t field = table.size == 1 ? height : stamp; field < field_count; ++field)
    write_misses(out, std::span(misses[field]).first(posts.size()), Scale(first_width[field]));
  if (std::ranges::any_of(posts, [](const StampedPost& each) { return snow_word(each.post) != 0; }))
    write_snow(out, posts);
  return out.finish();
}

bool decode_tile(TileIndex tile, std::span<const std::byte> code, Stamp& last,
                 std::vector<StampedPost>& posts) {
  if (is_plain(code)) return decode_plain(tile, code, last, posts);
  BitReader in(code);
  const std::size_t first = posts.size();
  StampList table;
  if (!read_places(in, tile, posts) || !read_stamps(in, posts.size() - first, table, last)) return false;
  const std::span<StampedPost> own = std::span(posts).subspan(first);
  std::array<Numbers, field_count> misses;
  std::fill_n(misses[stamp].begin(), own.size(), 0);
  for (std::size_t field = table.size == 1 ? height : stamp; field < field_count; ++field) {
    if (!read_misses(in, std::span(misses[field]).first(own.size()), Scale(first_width[field]))) return false;
  }
  if (!in.finished() && !(read_snow(in, own) && in.finished())) return false;

  Numbers stamps;
  guess_each(own, stamps, [&]<class Value>(Field field, int i, auto guess, Value& value) {
    value = static_cast<Value>(static_cast<std::uint32_t>(guess) + misses[field][i]);
  });
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (stamps[i] >= table.size) return false;
    own[i].stamp = table[stamps[i]];
  }
  return true;
}

}  // namespace dtc
