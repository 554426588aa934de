#include <random>

#include "adapters/proxy/codec.hpp"
#include "adapters/proxy/endpoint.hpp"
#include "adapters/proxy/news.hpp"
#include "tests/support/checks.hpp"

namespace dtc::proxy {

struct Early {
  std::int32_t number = 7;
};
struct Later {
  std::int32_t number = 7;
  std::vector<std::string> words{"none"};
};
DTC_FIELDS(Early, number);
DTC_FIELDS(Later, number, words);

namespace {

using namespace std::string_literals;
using test::check_error;
using test::must;

TEST_CASE("values have the bytes that proxy.proto describes") {
  CHECK(encoded(std::uint32_t{300}) == "\xac\x02");
  CHECK(encoded(std::int32_t{-2}) == "\x03");
  CHECK(encoded(1.0) == "\0\0\0\0\0\0\xf0\x3f"s);
  CHECK(encoded(std::optional<bool>{true}) == "\x01\x01");
  CHECK(encoded(std::variant<bool, std::string>{"hi"s}) == "\x01\x02hi");
  CHECK(encoded(Later{1, {"x"}}) == "\x04\x02\x01\x01x");
}

TEST_CASE("a struct may grow: a missing field keeps its default, and an unknown one is skipped") {
  std::vector<Later> later;
  REQUIRE(decode_into(encoded(std::vector<Early>{{1}, {2}}), later));
  REQUIRE(later.size() == 2);
  CHECK(later[1].number == 2);
  CHECK(later[1].words == std::vector{"none"s});

  std::vector<Early> early;
  REQUIRE(decode_into(encoded(std::vector<Later>{{1, {std::string(200, 'x')}}, {2}}), early));
  REQUIRE(early.size() == 2);
  CHECK(early[1].number == 2);
}

TEST_CASE("a list that claims more than the message holds is refused before it takes memory") {
  std::vector<Later> list;
  CHECK(!decode_into(encoded(std::uint64_t{1} << 40U) + "\0\0\0"s, list));
  CHECK(list.empty());
}

TEST_CASE("a request that is cut short is refused, and one that is damaged is refused or read soundly") {
  const std::vector<StampedPost> posts{{{3, 4}, {.height = -50}, {9, 1}}, {{5, 4}, {.height = 20}, {9, 2}}};
  const std::string bytes = encode(ToServer(Request{pack(5, posts),
                                                    {AddModifier{{0, 1}, Track{}}, Job{1, Earthwork(Berm{})}},
                                                    {{1, {0, 1}, ViewSettings{}}}}));
  ToServer read;
  REQUIRE(decode(bytes, read));
  CHECK(must(unpack(std::get<News>(std::get<Request>(read).call), 20)) == posts);
  for (std::size_t size = 0; size < bytes.size(); ++size) CHECK(!decode(bytes.substr(0, size), read));

  std::mt19937 random(6);
  int refused = 0;
  for (int i = 0; i < 20'000; ++i) {
    std::string damaged = bytes;
    for (int flips = 0; flips <= i % 3; ++flips)
      damaged[random() % damaged.size()] = static_cast<char>(random());
    if (!decode(damaged, read)) {
      ++refused;
      continue;
    }
    const auto* request = std::get_if<Request>(&read);
    if (const News* news = request ? std::get_if<News>(&request->call) : nullptr)
      static_cast<void>(unpack(*news, 20));
    const std::string again = encode(read);
    REQUIRE(decode(again, read));
    REQUIRE(encode(read) == again);
  }
  CHECK(refused > 1000);
}

TEST_CASE("only an address that cannot be another machine's counts as loopback") {
  for (const char* own : {"127.0.0.1:1", "127.200.3.4:65535", "localhost:7350", "[::1]:7350"})
    CHECK(must(parse_endpoint(own)).is_loopback());
  for (const char* other :
       {"0.0.0.0:1", "[::]:1", "127.0.0.1.example:1", "127.0.0:1", "127.0.0.01:1", "localhost.x:1"})
    CHECK(!must(parse_endpoint(other)).is_loopback());
  for (const char* bad :
       {"", "7350", "host", ":7350", "host:", "host:65536", "host:-1", "unix:/a:1", "::1:7350"})
    check_error(parse_endpoint(bad), ErrorCode::invalid_argument, "host and a port");
}

}  // namespace
}  // namespace dtc::proxy
