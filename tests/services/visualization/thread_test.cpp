#include <atomic>
#include <thread>

#include "tests/support/checks.hpp"
#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

/// An IG with a thread's work of its own: it picks up, moves its eye and region, and pages.
class Roamer {
 public:
  Roamer(Core& core, double step, const Budgets& budgets)
      : core_(core),
        budgets_(budgets),
        ig_(lattice({-16, -16}, step, static_cast<int>(48 / step), static_cast<int>(32 / step), flat)),
        view_(ig_.attach(core, {.budgets = budgets})) {
    sure(core.set_command(view_, CellsChanged([this](std::span<const CellIndex> /*cells*/) { ++flags_; })));
  }

  int frames() const { return frames_; }

  void run(const std::stop_token& stop) {
    for (; !stop.stop_requested(); ++frames_) {
      try {
        if (faults_.empty()) draw_frame();
      } catch (const std::exception& error) {
        faults_ = error.what();
      }
      std::this_thread::yield();
    }
  }

  /// For the driving thread, once the IG's has ended.
  void check() {
    CHECK(faults_ == "");
    CHECK(flags_ > 0);
    CHECK(ig_.deltas() > 3);
    must(core_.set_region(view_, everywhere));
    must(core_.set_budgets(view_, {}));
    must(core_.update(0));
    must(core_.pick_up(view_));
    CHECK(ig_.faults() == "");
    CHECK(ig_.error({}, {{-100, -100}, {260, 100}}, [&](Vec2 at) { return sure(core_.height(at)); }) <=
          0.02 + error_slack);
  }

 private:
  void draw_frame() {
    const int frame = frames_;
    const Vec2 eye{8 + 14 * std::sin(frame / 9.0), 0};
    sure(core_.set_eye(view_, with_z(eye, 2)));
    sure(core_.set_region(view_, around(eye, 6)));
    sure(core_.set_budgets(view_, budgets_));
    if (frame % 7 == 3) {
      const Page page{{{0, 0}, {16, 16}}};
      ig_.load(ig_.unload(page));
      sure(core_.page_out(view_, page));
      sure(core_.page_in(view_, page));
    }
    const std::size_t deltas = ig_.deltas();
    sure(core_.pick_up(view_));
    if (ig_.deltas() > deltas) faults_ = ig_.faults({}, budgets_);
  }

  Core& core_;
  Budgets budgets_;
  FakeIg ig_;
  ViewId view_;
  std::atomic<int> frames_ = 0;
  std::atomic<int> flags_ = 0;
  std::string faults_;
};

TEST_CASE("two IGs roam and page on their own threads while a third changes the ground") {
  Core core = core_on("dry-sand");
  Roamer fine(core, 2, {.max_cell_triangles = 600, .max_time = 0.001, .idle_time = 0.2});
  Roamer coarse(core, 16, {.max_error = 0.05, .error_per_distance = 0.01, .max_triangles = 300});
  {
    const std::jthread first(std::bind_front(&Roamer::run, &fine));
    const std::jthread second(std::bind_front(&Roamer::run, &coarse));
    for (int i = 0; i < 12; ++i) {
      must(core.detonate({{2.0 * i - 3, i % 2 == 0 ? 1.0 : -3.0}, 5}));
      drive(core, {}, 6000, {-5, 0.5 * i - 3}, {21, 3 - 0.4 * i}, 10);
      // However the threads are scheduled, each IG sees the ground in many states.
      const std::array seen{fine.frames(), coarse.frames()};
      while (fine.frames() < seen[0] + 3 || coarse.frames() < seen[1] + 3) {
        must(core.update(0.001));
        std::this_thread::yield();
      }
    }
  }
  settle(core);
  fine.check();
  coarse.check();
}

}  // namespace
}  // namespace dtc::test
