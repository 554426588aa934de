#include "services/ground/tile_code.hpp"

#include "services/ground/plain_code.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

constexpr TileIndex tile{-3, 7};

/// From alike to as unlike as the types allow.
std::vector<StampedPost> random_posts(unsigned seed) {
  std::mt19937_64 random(seed);
  const auto width = random() % 33;
  const auto value = [&] { return static_cast<std::int32_t>(random() % (std::uint64_t{1} << width)); };
  std::vector<Stamp> stamps(1 + random() % (seed % 2 == 0 ? 4 : 2000));
  for (Stamp& stamp : stamps) stamp = {random() >> (seed % 64), seed % 3 == 0 ? random() : random() % 3};
  const auto one_in = 1 + random() % 4 * (random() % 20);
  std::vector<StampedPost> posts;
  for (std::int32_t slot = 0; slot < tile_posts; ++slot) {
    if (random() % one_in != 0 && (slot < tile_posts - 1 || !posts.empty())) continue;
    posts.push_back(
        {post_of(tile, slot), {value(), value(), value(), value()}, stamps[random() % stamps.size()]});
    if (seed % 4 >= 2 && random() % 8 != 0) {
      posts.back().post.snow_height = static_cast<std::int16_t>(value());
      posts.back().post.snow_mass = static_cast<std::int16_t>(value());
      posts.back().post.snow_time = static_cast<std::uint32_t>(value());
    }
  }
  return posts;
}

std::vector<std::byte> encoded(const std::vector<StampedPost>& posts, Stamp last = {}) {
  CodeBuffer buffer;
  const std::span<const std::byte> code = encode_tile(posts, last, buffer);
  return {code.begin(), code.end()};
}

TEST_CASE("tiles decode in turn to the posts and stamps that were coded, whatever their values") {
  Stamp written;
  Stamp read;
  for (const unsigned seed : chosen_seeds(300)) {
    INFO("seed ", seed);
    const std::vector<StampedPost> posts = random_posts(seed);
    CodeBuffer buffer;
    std::vector<StampedPost> decoded;
    REQUIRE(decode_tile(tile, encode_tile(posts, written, buffer), read, decoded));
    REQUIRE(decoded == posts);
    decoded.clear();
    REQUIRE(decode_tile(tile, encode_plainly(posts, StampList(posts), written, buffer), read, decoded));
    REQUIRE(decoded == posts);
  }
}

TEST_CASE("a churned tile has the plain code that proto/patch.proto describes") {
  // Nine stamps a microsecond apart, one to a row, and a height of 1 in each of those rows.
  std::vector<StampedPost> posts;
  for (std::int32_t slot = 0; slot < 9 * tile_side; ++slot)
    posts.push_back(
        {post_of(tile, slot), {.height = 1}, {static_cast<std::uint64_t>(slot / tile_side + 1), 0}});
  const std::vector<std::byte> code = encoded(posts);
  CHECK((code[0] == std::byte{255} && code[1] == std::byte{0}));
  // The count of stamps takes 7 bits. Each has 1 for the high half and 1 for the writer, and the low halves
  // take 18, 14, 11, 8, 7, 5, 4, 4 and 3 as their scale comes down.
  const int stamps = 7 + 9 * 2 + 74;
  // A post has 4 bits for its stamp's place, and 2 for its height.
  CHECK(code.size() == (16 + 16 + 9 * 16 + stamps + 7 * 6 + 9 * 16 * (4 + 2) + 7) / 8);
}

TEST_CASE("a code that is cut short or runs on is refused, and a garbled one stays within its tile") {
  int garbled_but_sound = 0;
  for (const unsigned seed : chosen_seeds(200)) {
    INFO("seed ", seed);
    Dice dice(seed);
    std::vector<std::byte> code = encoded(random_posts(seed));
    const auto anywhere = [&] { return static_cast<std::size_t>(dice(0, static_cast<double>(code.size()))); };
    std::vector<StampedPost> posts;
    const auto decodes = [&](std::span<const std::byte> bytes) {
      Stamp last;
      posts.clear();
      return decode_tile(tile, bytes, last, posts);
    };
    CHECK(!decodes(std::span(code).first(anywhere())));
    code.emplace_back();
    CHECK(!decodes(code));
    code.pop_back();
    for (unsigned flips = 0; flips < 8; ++flips) {
      code[anywhere() >> flips] ^= std::byte{1} << flips;
      garbled_but_sound += decodes(code) ? 1 : 0;
      REQUIRE(posts.size() <= tile_posts);
      REQUIRE(
          std::ranges::all_of(posts, [](const StampedPost& post) { return tile_of(post.index) == tile; }));
    }
  }
  CHECK(garbled_but_sound > 0);
}

TEST_CASE("the code of a post is the one that the schema describes") {
  // By hand, lowest bit first: one post 00000000; skip 0: 100; take 1: 101; one stamp: 10; its time, 0: 1,
  // and 0: 1 and 17 zeros; the same writer: 1; then four fields without a miss, each a run of 1: 11.
  const std::vector code{std::byte{0x00}, std::byte{0x69}, std::byte{0x03},
                         std::byte{0x00}, std::byte{0xf8}, std::byte{0x0f}};
  CHECK(encoded({{post_of(tile, 0), {}, {5, 9}}}, {5, 9}) == code);
}

}  // namespace
}  // namespace dtc::test
