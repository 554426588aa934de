// The sea under hosts that drive it in other ways than the plain one.

#include <atomic>
#include <thread>

#include "dtc/facade/backend.hpp"
#include "dtc/sea/seabed.hpp"
#include "services/base/vector_math.hpp"
#include "services/sea/fades.hpp"
#include "tests/dtc/seaside.hpp"

namespace dtc::test {
namespace {

const std::vector<Vec2> buoys{{0, 0}, {40, -7}, {-90, 55}};

double beach(double x, double /*y*/) {
  return std::max(0.05 * x, -20.0);
}

Noticeboard& board_of(const Core& core) {
  return backend_of(core).lock()->board();
}

TEST_CASE("a state that is sent in every frame leaves the waves as they are") {
  for (const double fade : {0.0, 5.0}) {
    Seaside once;
    Seaside often;
    must(once.sea.set_state(open_sea(10)));
    for (int frame = 0; frame < 20; ++frame) {
      must(often.sea.set_state(open_sea(10), fade));
      once.pass(0.5);
      often.pass(0.5);
    }
    CHECK(heights_of(often.sea, buoys) == heights_of(once.sea, buoys));
  }
}

TEST_CASE("a step of the level lifts the waves that are there") {
  Seaside side;
  SeaState state = open_sea(10);
  must(side.sea.set_state(state));
  side.pass(100);
  const std::vector<double> before = heights_of(side.sea, buoys);
  state.level = 0.25;
  must(side.sea.set_state(state));
  for (std::size_t i = 0; i < buoys.size(); ++i)
    CHECK(heights_of(side.sea, buoys)[i] == near(before[i] + 0.25, 1e-4));
}

TEST_CASE("an explosion finds the water where a tide has brought it") {
  Seaside side(beach);
  SeaState state = open_sea(0);
  must(side.sea.set_state(state));
  state.level = 10;
  must(side.sea.set_state(state, 20'000));
  const auto crater = [&](Vec2 at) {
    must(side.core.detonate({.at = at, .tnt = 1}));
    settle(side.core);
    side.pass(0.1);
    return must(side.core.sample(at)).change;
  };
  side.pass(100);
  CHECK(crater({20, 0}) < -0.1);
  CHECK(side.sea.spouts().empty());
  side.pass(15'000);
  CHECK(crater({20, 100}) == 0);
  CHECK(side.sea.spouts().size() == 1);
}

TEST_CASE("a first state has nothing to fade from, and follows the wind at once") {
  Seaside side;
  must(side.sea.set_state({.response_time = 2, .coast = {.spacing = 0}}, 3600));
  must(side.air.send(breeze(10)));
  side.pass(10, 10);
  CHECK(side.sea.summary().significant_height == within_percent(2.46, 1));
}

TEST_CASE("a sea follows an environment that has moved, and keeps its wind once that is destroyed") {
  Core core = core_on("dry-sand");
  Environment first = must(connect_environment(core));
  Sea sea = must(connect_sea(core, &first));
  const auto pass = [&](Environment* air) {
    for (int second = 0; second < 10; ++second) {
      must(core.update(1));
      if (air) must(air->update());
      must(sea.update());
    }
  };
  must(sea.set_state({.response_time = 2, .coast = {.spacing = 0}}));
  auto moved = std::make_unique<Environment>(std::move(first));
  must(moved->send(breeze(10)));
  pass(moved.get());
  CHECK(length(sea.summary().wind) == within_percent(10, 1));
  const SeaLight noon = must(connect_sea(core)).light();
  CHECK(sea.light().zenith != noon.zenith);

  moved.reset();
  pass(nullptr);
  CHECK(length(sea.summary().wind) == within_percent(10, 1));
  CHECK(sea.light().zenith == noon.zenith);
}

TEST_CASE("a borrowed core is the same core wherever that moves, and is stale once that is destroyed") {
  Core first = core_on("dry-sand");
  Core borrowed = first.borrow().borrow();
  auto moved = std::make_unique<Core>(std::move(first));
  must(borrowed.detonate({.tnt = 1}));
  do {
    must(borrowed.update(0.1));
  } while (borrowed.statistics().pending_work > 0);
  CHECK(must(moved->height({0, 0})) < 0);
  CHECK(borrowed.exists());

  moved.reset();
  CHECK_FALSE(borrowed.exists());
  check_error(borrowed.update(0.1), ErrorCode::stale_id, "the core has been destroyed");
  CHECK(borrowed.soils().empty());
}

TEST_CASE("a clock that goes back keeps the trains, and leaves no fade unfinished") {
  Seaside side;
  side.clock = 5000;
  must(side.sea.set_state(open_sea(10)));
  const std::vector<double> before = heights_of(side.sea, buoys);
  side.clock = 0;
  side.pass(5000, 50);
  CHECK(heights_of(side.sea, buoys) == before);
  must(side.sea.set_state(open_sea(5), 10));
  side.clock = 0;
  side.pass(100, 100);
  CHECK(side.sea.summary().significant_height == within_percent(0.615, 1));
}

TEST_CASE("a wind that is sent in every frame is followed, and seldom written") {
  Seaside side;
  must(side.sea.set_state({.response_time = 5, .coast = {.spacing = 0}}));
  Noticeboard::Bookmark bookmark;
  std::ptrdiff_t writes = 0;
  for (int frame = 0; frame < 600; ++frame) {
    must(side.air.send(breeze(std::min(frame / 30.0, 10.0) + 0.01 * (frame % 2))));
    side.pass(0.1);
    writes +=
        std::ranges::count(board_of(side.core).read(bookmark).postings, sea::waves_posting, &Posting::id);
  }
  CHECK(writes <= 6);
  CHECK(side.sea.summary().significant_height == within_percent(2.46, 3));
}

TEST_CASE("a peer's state that comes ahead of its trains is not drawn for at once") {
  Seaside source;
  must(source.sea.set_state(open_sea(5)));
  Noticeboard::Bookmark start;
  const std::vector<Posting> records = board_of(source.core).read(start).postings;
  const Posting& state = *std::ranges::find(records, sea_posting, &Posting::id);

  Seaside side;
  must(side.sea.set_state(open_sea(10)));
  must(board_of(side.core).post(state.kind, state.id, state.value));
  Noticeboard::Bookmark bookmark;
  board_of(side.core).read(bookmark);
  side.pass(4, 8);
  CHECK(std::ranges::count(board_of(side.core).read(bookmark).postings, sea::waves_posting, &Posting::id) ==
        0);
  side.pass(80, 80);
  CHECK(side.sea.summary().significant_height == within_percent(0.615, 1));
}

TEST_CASE("a coast is ready for a new wind within its notice, at ten updates a second") {
  Seaside side(beach);
  const SeaState state;
  const Vec2 wind{12, 0};
  sea::WaveBook book;
  book.add(sea::stored_waves({}, {}, 1), 0);
  book.add(sea::stored_waves({.start = 5, .fade = 60, .depth = 20, .wind = wind},
                             sea::draw_trains(state, wind, 20, sea::spectrum_of(state, wind), 0).trains, 1),
           0);
  const std::shared_ptr<Backend> core = backend_of(side.core).lock();
  sea::Seabed bed(*core);
  FirstError errors;
  for (int frame = 0; frame < 50; ++frame) {
    sea::Watch watch{*core, core->board(), frame * 0.1, 0, errors};
    bed.weigh(watch, book);
    if (frame == 0) CHECK_FALSE(bed.is_prepared());
  }
  CHECK(bed.is_prepared());
}

TEST_CASE("without a Clock, the sea moves by the core's steps") {
  Core core = core_on("dry-sand");
  Sea sea = must(connect_sea(core));
  must(sea.set_state(open_sea(10)));
  Seaside clocked;
  must(clocked.sea.set_state(open_sea(10)));
  for (int i = 0; i < 40; ++i) must(core.update(0.05));
  must(sea.update());
  clocked.pass(2);
  CHECK(heights_of(sea, buoys)[1] == near(heights_of(clocked.sea, buoys)[1], 1e-4));
}

TEST_CASE("the sea is in metres east, north and up, whatever the core's axes") {
  // Feet, with x north, y east and z down. The beach rises to the east.
  constexpr double foot = 0.3048;
  Core core = must(create_core({.axes = {Axis::y, Axis::x, Axis::minus_z, foot}}));
  must(core.set_command(SupplyHeights([](std::span<const Vec2> at, std::span<double> heights) {
    std::ranges::transform(at, heights.begin(), [](Vec2 p) { return -beach(p.y * foot, 0) / foot; });
  })));
  Sea sea = must(connect_sea(core));
  Seaside plain(beach);
  const SeaState state{.wind = Vec2{8, 2}, .trains = 16, .coast = {{{-400, -100}, {50, 100}}, 10}};
  must(sea.set_state(state));
  must(plain.sea.set_state(state));
  WaterSample water;
  must(sea.samples({&buoys[2], 1}, {&water, 1}));
  CHECK(water.position.z == near(plain.water(buoys[2]).position.z, 1e-3));
  CHECK(water.depth == near(water.position.z + 4.5, 1e-3));
  must(core.detonate({.at = {10 / foot, -300 / foot}, .tnt = 50}));
  must(sea.update());
  REQUIRE(sea.spouts().size() == 1);
  CHECK(length(sea.spouts().front().splash.at - Vec2{-300, 10}) < 1e-3);
}

TEST_CASE("a command may query the sea, and is refused a change of it") {
  Seaside side;
  must(side.sea.set_state(open_sea(10)));
  int calls = 0;
  const auto call_back = [&] {
    ++calls;
    CHECK(std::isfinite(side.water({}).position.z));
    CHECK(side.sea.update().is(ErrorCode::busy));
    CHECK(side.sea.drain().is(ErrorCode::busy));
  };
  must(side.sea.set_command(WaveSpectrum([&](Vec2, std::span<SpectralValue>) { call_back(); })));
  must(side.sea.set_state(open_sea(5)));
  must(side.core.set_command(Clock([&](double& now) {
    now = side.clock;
    call_back();
  })));
  must(side.sea.update());
  CHECK(calls == 2);
}

TEST_CASE("another thread draws and queries while the sea changes") {
  Seaside side(beach);
  SeaState state{.wind = Vec2{8, 0}, .trains = 16, .coast = {{{-200, -100}, {50, 100}}, 10}};
  must(side.sea.set_state(state));
  std::atomic<int> rounds = 0;
  std::atomic<int> faults = 0;
  {
    const std::jthread painter([&](const std::stop_token& stop) {
      SeaMesh mesh;
      std::vector<WaterSample> water(buoys.size());
      std::vector<std::array<float, 3>> light(buoys.size());
      for (; !stop.stop_requested(); ++rounds) {
        const bool is_good = side.sea.mesh({.columns = 8, .rows = 8}, mesh) &&
                             side.sea.samples(buoys, water) && side.sea.luminance({0, 0, 9}, water, light) &&
                             std::abs(water[2].position.z) < 6 && !side.sea.trains().empty() &&
                             std::ranges::all_of(side.sea.spouts(), [](auto& each) { return each.age >= 0; });
        faults += is_good ? 0 : 1;
      }
    });
    for (int frame = 0; frame < 60 || rounds < 60; ++frame) {
      state.level = frame % 7 * 0.1;
      if (frame % 5 == 0) must(side.sea.set_state(state, frame % 3));
      if (frame % 20 == 0) must(side.sea.splash({.at = {-90, 55}}));
      side.pass(0.1);
    }
  }
  CHECK(faults == 0);
}

}  // namespace
}  // namespace dtc::test
