#include "dtc/facade/backend.hpp"
#include "services/base/noticeboard.hpp"
#include "tests/services/sea/boatyard.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/federation.hpp"

namespace dtc::test {
namespace {

struct Crest {
  double height = 0;
  double at = 0;
};

/// The highest along the x axis, and where the water behind it passes through the level.
Crest crest_between(const Sea& sea, double from, double to) {
  std::vector<Vec2> places;
  for (int i = 0; i <= 500; ++i) places.push_back({std::lerp(from, to, i / 500.0), 0});
  const std::vector<double> heights = heights_of(sea, places);
  const auto highest = std::ranges::max_element(heights);
  auto behind = highest;
  while (behind != heights.begin() && *behind > 0) --behind;
  return {*highest, places[behind - heights.begin()].x};
}

Noticeboard& board_of(const Core& core) {
  return backend_of(core).lock()->board();
}

TEST_CASE("a ring spreads at the speed of its waves over that depth, and dies away") {
  struct Case {
    double radius;
    double depth;
  };
  for (const auto& [radius, depth] : {Case{0.2, 100}, Case{1, 100}, Case{10, 100}, Case{4, 0.5}}) {
    CAPTURE(radius);
    Boatyard yard(flat_calm(), [bed = -depth](double, double) { return bed; });
    must(yard.sea.splash({{}, radius, radius / 20}));
    yard.pass(0);
    CHECK(yard.height({}) == within_percent(-radius / 20, 0.1));
    const double k = 2 / radius;
    const double speed = std::sqrt(9.80665 / k * std::tanh(k * depth));
    yard.pass(4 * radius / speed);
    const Crest first = crest_between(yard.sea, 0, 20 * radius);
    yard.pass(6 * radius / speed);
    const Crest second = crest_between(yard.sea, 0, 20 * radius);
    MESSAGE("speed over theory's: ", (second.at - first.at) / (6 * radius));
    CHECK(second.at - first.at == within_percent(6 * radius, 5));
    // Spreading alone would leave this much.
    CHECK(second.height < first.height * std::sqrt(first.at / second.at));
    CHECK(second.height > first.height / 6);
    CHECK(std::abs(yard.height({14 * radius, 0})) < second.height / 1000);
    yard.pass(60 * radius / speed);
    CHECK(crest_between(yard.sea, 0, 20 * radius).height == 0);
    CHECK(yard.sea.spouts().empty());
  }
}

TEST_CASE("a wall reflects ripples as a mirror would, and none get past it") {
  // It is midway between two cells, which are a third of the radius wide.
  constexpr double wall = 5.5;
  Boatyard shore(flat_calm(), [](double x, double) { return x > wall && x < wall + 2 ? 1 : -50; });
  Boatyard open;
  must(shore.sea.splash({}));
  must(open.sea.splash({}));
  must(open.sea.splash({{2 * wall, 0}}));
  for (int i = 0; i < 10; ++i) {
    shore.pass(0.5);
    open.pass(0.5);
    for (int x = -2; x < 11; ++x) CHECK(shore.height({x / 2.0, 1}) == near(open.height({x / 2.0, 1}), 5e-4));
    for (int x = 6; x < 15; ++x) CHECK(shore.height({x * 1.0, 1}) == 0);
  }
  CHECK(crest_between(shore.sea, -5, 5).height > 0.01);
}

TEST_CASE("a gentle beach sends back less than a wall") {
  const auto echo_from = [](double slope) {
    Boatyard yard(flat_calm(), [=](double x, double) { return (x - 8) * slope; });
    must(yard.sea.splash({}));
    yard.pass(5);
    double highest = 0;
    for (int i = 0; i < 40; ++i) {
      yard.pass(0.25);
      highest = std::max(highest, crest_between(yard.sea, 0, 3).height);
    }
    return highest;
  };
  CHECK(echo_from(0.1) < echo_from(100) / 3);
}

TEST_CASE("the edge of a patch sends little back") {
  Boatyard yard;
  must(yard.sea.splash({}));
  yard.pass(6.5);
  const double outward = crest_between(yard.sea, 0, 20).height;
  double back = 0;
  for (int i = 0; i < 20; ++i) {
    yard.pass(i == 0 ? 4 : 0.5);
    back = std::max(back, crest_between(yard.sea, 0, 15).height);
  }
  MESSAGE("share that comes back: ", back / outward);
  CHECK(back < 0.1 * outward);
}

TEST_CASE("ripples are the same in steps of any length") {
  Boatyard fine;
  Boatyard coarse;
  must(fine.sea.splash({}));
  must(coarse.sea.splash({}));
  for (int i = 0; i < 256; ++i) fine.pass(1.0 / 64);
  coarse.pass(9);
  coarse.pass(-5);
  CHECK(crest_between(fine.sea, 0, 20).height > 0.01);
  CHECK(crest_between(fine.sea, 0, 20).height == crest_between(coarse.sea, 0, 20).height);
}

TEST_CASE("a splash leaves foam on water, and nothing on land or ice") {
  Boatyard yard(flat_calm(), [](double x, double) { return x > 50 ? 1 : -50; });
  must(yard.sea.splash({.spout = 4}));
  must(yard.sea.splash({{51, 0}}));
  yard.pass(1);
  CHECK(yard.sample({}).foam > 0.5);
  CHECK(yard.sample({5, 0}).foam == 0);
  CHECK(crest_between(yard.sea, 40, 60).height == 0);
  REQUIRE(yard.sea.spouts().size() == 2);
  CHECK(yard.sea.spouts()[0].age == near(1, 1e-6));
  SeaState frozen = flat_calm();
  frozen.frozen = true;
  must(yard.sea.set_state(frozen));
  yard.pass(0.1);
  CHECK(crest_between(yard.sea, 0, 10).height == 0);
  check_error(yard.sea.splash({.radius = 0}), ErrorCode::invalid_argument, "radius");
}

TEST_CASE("ripples wait for pending ground, and ground that fails is told of once") {
  Boatyard yard;
  Status answer = pending();
  must(yard.core.set_command(SupplyHeights([&](std::span<const Vec2>, std::span<double> heights) {
    std::ranges::fill(heights, -50);
    return answer;
  })));
  must(yard.sea.splash({}));
  yard.pass(1);
  CHECK(crest_between(yard.sea, 0, 10).height == 0);
  answer = {};
  yard.pass(1);
  CHECK(crest_between(yard.sea, 0, 10).height > 0.01);
  answer = Error{ErrorCode::bad_file, "no chart"};
  must(yard.sea.splash({{500, 0}}));
  check_error(yard.sea.update(), ErrorCode::bad_file, "no chart");
  must(yard.sea.update());
}

TEST_CASE("of a hail of splashes the newest make ripples, up to a limit") {
  Boatyard yard;
  for (int i = 0; i < 4096; ++i) {
    must(yard.sea.splash({{i * 100.0, 0}}));
    yard.clock += 1e-5;
  }
  check_error(yard.sea.splash({}), ErrorCode::limit_exceeded, "4096");
  for (int i = 0; i < 10; ++i) yard.pass(0.01);
  CHECK(yard.height({(4096 - 32) * 100, 0}) < -0.1);
  CHECK(yard.height({(4096 - 33) * 100, 0}) == 0);
}

TEST_CASE("an explosion's splash grows with the charge, and shrinks with its depth") {
  const auto splash_of = [](double tnt, double under) {
    Boatyard yard(flat_calm(), [](double, double) { return -60; });
    must(yard.core.detonate({{3, 4}, tnt, 60 - under}));
    must(yard.core.update(0.1));
    yard.pass(0.1);
    const std::vector<Spout> spouts = yard.sea.spouts();
    CHECK((yard.height({3, 4}) < 0) == !spouts.empty());
    return spouts.empty() ? Splash{{}, 0, 0} : spouts[0].splash;
  };
  const Splash shell = splash_of(10, 0);
  CHECK(shell.at == Vec2{3, 4});
  CHECK(splash_of(80, 0).radius == within_percent(2 * shell.radius, 1e-3));
  CHECK(splash_of(80, 0).spout > shell.spout);
  CHECK(splash_of(10, 10).spout == near(shell.spout / 4, shell.spout / 5));
  CHECK(splash_of(10, 59).radius == 0);
  CHECK(splash_of(10, -20).radius == 0);
}

TEST_CASE("replicas have the same wakes and ripples, even one that joins late") {
  Federation cores;
  std::deque<Sea> seas;
  const auto join = [&] {
    Core& core = cores.join().core;
    must(core.set_command(heights_from(far_down)));
    seas.push_back(must(connect_sea(core)));
  };
  join();
  join();
  must(seas[0].set_state(flat_calm()));
  std::array<VesselReport, 2> vessels{
      {{1, {}, {5, 0}}, {.id = 2, .at = {0, 900}, .velocity = {5, 0}, .shared = false}}};
  for (int frame = 0; frame < 160; ++frame) {
    if (frame == 60) join();
    if (frame == 50) must(seas[1].splash({{60, 30}, 6, 2}));
    if (frame < 120) must(seas[0].report(vessels));
    for (VesselReport& vessel : vessels) vessel.at = vessel.at + vessel.velocity * 0.25;
    vessels[0].velocity.y += 0.03;
    cores.run(0.25);
    for (Sea& sea : seas) must(sea.update());
  }
  std::vector<Vec2> places;
  for (int i = 0; i < 500; ++i) places.push_back({i * 0.3, i % 20 * 4.0});
  const std::vector<double> own = heights_of(seas[0], places);
  CHECK(std::ranges::max(own) > 0.05);
  CHECK(heights_of(seas[1], places) == own);
  CHECK(heights_of(seas[2], places) == own);
  CHECK(seas[2].spouts().size() == 1);
  const Vec2 unshared{100, 900};
  CHECK(heights_of(seas[0], {&unshared, 1})[0] != 0);
  CHECK(heights_of(seas[1], {&unshared, 1})[0] == 0);
}

TEST_CASE("the records of wakes and splashes are few, and their keys are used again") {
  Boatyard yard;
  Noticeboard::Bookmark bookmark;
  board_of(yard.core).read(bookmark);
  std::size_t posted = 0;
  VesselReport vessel{1, {}, {5, 0}};
  for (int frame = 0; frame < 100; ++frame) {
    yard.sail(vessel, 0.1);
    posted += board_of(yard.core).read(bookmark).postings.size();
  }
  CHECK(posted == 10);
  for (vessel.id = 2; vessel.id < 20; ++vessel.id) {
    yard.sail(vessel, 50, 0.3);
    must(yard.sea.splash({}));
  }
  bookmark = {};
  CHECK(board_of(yard.core).read(bookmark).postings.size() < 120);
  must(yard.core.reset());
  must(yard.sea.set_state(flat_calm()));
  CHECK(yard.sea.spouts().empty());
  CHECK(yard.sample(vessel.at - vessel.velocity).foam == 0);
}

TEST_CASE("a damaged record of a wake or a splash is ignored with a warning, or does no harm") {
  Boatyard source;
  VesselReport vessel{1, {}, {5, 0}};
  must(source.sea.splash({}));
  source.sail(vessel, 5, 0.2);
  Noticeboard::Bookmark start;
  std::vector<Posting> records = board_of(source.core).read(start).postings;
  std::erase_if(records, [](const Posting& each) { return each.kind != PostingKind::effect; });
  int warnings = 0;
  for (const unsigned seed : chosen_seeds(100)) {
    CAPTURE(seed);
    Dice dice(seed);
    Boatyard yard;
    must(yard.sea.set_command(Log([&](Severity, std::string_view) { ++warnings; })));
    for (Posting posting : records) {
      posting.value[static_cast<std::size_t>(dice(0, static_cast<double>(posting.value.size())))] =
          static_cast<std::byte>(dice.one_of({0, 0x7f, 0xff, dice(0, 255)}));
      must(board_of(yard.core).post(posting.kind, posting.id, posting.value));
    }
    yard.pass(6);
    for (int x = 0; x < 30; ++x) {
      const WaterSample water = yard.sample({x * 1.0, 3});
      CHECK((std::abs(water.position.z) < 50 && finite(water.normal) && finite(water.velocity) &&
             water.foam <= 1));
    }
  }
  CHECK(warnings > 0);
}

}  // namespace
}  // namespace dtc::test
