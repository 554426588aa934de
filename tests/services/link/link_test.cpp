#include <algorithm>
#include <cstring>
#include <set>

#include <dtc/simulated_link.hpp>

#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

using End = SimulatedLink::End;
using Numbers = std::vector<std::int32_t>;

void say(const End& end, std::int32_t count) {
  const Send send = end.send();
  for (std::int32_t number = 0; number < count; ++number)
    must(send(std::as_bytes(std::span(&number, 1)), {}));
}

Numbers heard(const End& end) {
  const Receive receive = end.receive();
  Numbers numbers;
  std::vector<std::byte> message;
  while (receive(message) && !message.empty())
    std::memcpy(&numbers.emplace_back(), message.data(), sizeof(std::int32_t));
  return numbers;
}

Numbers carried(const SimulatedLinkSettings& settings, std::int32_t count, double wait = 10) {
  SimulatedLink link = must(SimulatedLink::create(settings));
  const End from = link.join();
  const End to = link.join();
  say(from, count);
  link.advance(wait);
  return heard(to);
}

TEST_CASE("a perfect link gives each message at once, in order, to every other end, and counts its bytes") {
  SimulatedLink link = must(SimulatedLink::create());
  const End a = link.join();
  const End b = link.join();
  const End c = link.join();
  say(a, 3);
  CHECK(heard(link.join()).empty());
  CHECK(heard(a).empty());
  CHECK(heard(b) == Numbers{0, 1, 2});
  CHECK(heard(c) == Numbers{0, 1, 2});
  CHECK(a.bytes_sent() == 12);
  CHECK(a.bytes_received() == 0);
  CHECK(b.bytes_received() == 12);
}

TEST_CASE("the shares that are lost and doubled are those asked for") {
  // The tolerances are four standard deviations of the binomial distribution.
  const Numbers numbers = carried({.loss = 0.3, .duplication = 0.1}, 10'000);
  const auto distinct = static_cast<double>(std::set(numbers.begin(), numbers.end()).size());
  CHECK(distinct == near(7000, 184));
  CHECK(static_cast<double>(numbers.size()) - distinct == near(distinct / 10, 101));
  CHECK(carried({.loss = 1}, 100).empty());
}

TEST_CASE("messages take the latency and up to the jitter more, which reorders them") {
  const SimulatedLinkSettings settings{.latency = 0.2, .jitter = 0.1};
  CHECK(carried(settings, 1000, 0.199).empty());
  CHECK(static_cast<double>(carried(settings, 1000, 0.25).size()) == near(500, 64));
  const Numbers all = carried(settings, 1000, 0.3);
  CHECK(all.size() == 1000);
  CHECK_FALSE(std::ranges::is_sorted(all));
}

TEST_CASE("the seed decides what is lost") {
  CHECK(carried({.loss = 0.5, .seed = 7}, 100) == carried({.loss = 0.5, .seed = 7}, 100));
  CHECK(carried({.loss = 0.5, .seed = 7}, 100) != carried({.loss = 0.5, .seed = 8}, 100));
}

TEST_CASE("a partition keeps messages within groups until it heals") {
  SimulatedLink link = must(SimulatedLink::create());
  const End a = link.join();
  const End b = link.join();
  const End c = link.join();
  link.set_group(a, 1);
  link.set_group(b, 1);
  say(a, 2);
  link.set_group(c, 1);
  say(a, 1);
  CHECK(heard(b) == Numbers{0, 1, 0});
  CHECK(heard(c) == Numbers{0});
}

TEST_CASE("an end that has left neither hears nor is heard") {
  SimulatedLink link = must(SimulatedLink::create());
  const End a = link.join();
  const End b = link.join();
  say(a, 1);
  b.leave();
  say(a, 1);
  say(b, 1);
  CHECK(heard(a).empty());
  CHECK(heard(b).empty());
}

TEST_CASE("new settings apply to later messages, and senseless ones change nothing") {
  check_error(SimulatedLink::create({.loss = 30}), ErrorCode::invalid_argument, "loss");
  SimulatedLink link = must(SimulatedLink::create({.loss = 1}));
  const End a = link.join();
  const End b = link.join();
  check_error(link.set({.latency = -1}), ErrorCode::invalid_argument, "latency");
  say(a, 2);
  must(link.set({}));
  say(a, 1);
  CHECK(heard(b) == Numbers{0});
}

}  // namespace
}  // namespace dtc::test
