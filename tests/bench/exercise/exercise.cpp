#include "tests/bench/exercise/exercise.hpp"

#include <dtc/gdal/raster_terrain.hpp>

#include "services/base/vector_math.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

constexpr double step = 1.0 / Exercise::frames_per_second;
constexpr double view_radius = 500;

/// What differs from the defaults. docs/figures.md gives the reasons.
Settings settings_of(std::uint64_t writer, std::size_t memory_limit, double rut_lag = 0) {
  Settings settings;
  settings.network.writer = writer;
  settings.network.max_inbox = 1U << 30U;
  settings.storage.save_interval = 60;
  settings.physics.posts_per_update = 8192;
  settings.physics.prefetch_time = 0.1;
  settings.physics.rut_lag = rut_lag;
  settings.storage.pack_time = 0.7;
  settings.storage.memory_limit = memory_limit;
  return settings;
}

}  // namespace

Exercise::Exercise(const ExercisePlan& plan)
    : listener_(settings_of(2, StorageSettings{}.memory_limit), step),
      core_(sure(create_core(settings_of(1, plan.memory_limit, plan.rut_lag)))),
      area_(lay_terrain(plan)),
      store_(sure(sqlite::Store::open(plan.store))),
      fleet_(core_, plan.vehicles, area_) {
  use_clock(core_, now_);
  listener_.attach(core_);
  sure(store_.attach(core_));
  add_view();
  if (!plan.second_thread) return;
  second_.emplace([this] { picked_ = core_.pick_up(view_); });
  sure(core_.set_command(RunTasks(&SecondThread::run, &*second_)));
  // The IG picks up while the core goes on to send, save and pack.
  sure(core_.set_command(GroundChanged([this](auto /*posts*/) { second_->start_errand(); })));
}

Box2 Exercise::lay_terrain(const ExercisePlan& plan) {
  const gdal::RasterTerrain terrain = sure(gdal::open_raster_terrain(plan.terrain));
  sure(core_.set_command(terrain.heights));
  const Box2& all = terrain.bounds;
  const double half = plan.side / 2;
  triangles_ = terrain.triangles;
  return {{std::max(all.min.x, -half), std::max(all.min.y, -half)},
          {std::min(all.max.x, half), std::min(all.max.y, half)}};
}

void Exercise::add_view() {
  view_ = sure(core_.add_view(
      {.region = around(fleet_.leader(), view_radius),
       .budgets = {.error_per_distance = 0.002, .max_triangles = 200'000, .max_time = 0.004}}));
  sure(core_.set_command(view_, triangles_));
  sure(core_.set_command(view_, ApplyDelta([this](const Delta& delta) {
                           drawn_.assign(delta.added.begin(), delta.added.end());
                           drawn_.insert(drawn_.end(), delta.modified.begin(), delta.modified.end());
                         })));
}

void Exercise::run_frame() {
  now_ += step;
  fleet_.drive(step);
  sure(core_.set_eye(view_, with_z(fleet_.leader(), 0)));
  sure(core_.set_region(view_, around(fleet_.leader(), view_radius)));
  if (frames_++ % frames_per_second == 0) {
    const Vec2 at{dice_(area_.min.x, area_.max.x), dice_(area_.min.y, area_.max.y)};
    sure(core_.detonate({.at = at, .tnt = 100}));
  }
  sure(core_.update(step));
  if (second_) {
    second_->finish_errand();
  } else {
    picked_ = core_.pick_up(view_);
  }
  sure(picked_.status());
}

bool Exercise::listener_agrees() {
  sure(core_.set_command(GroundChanged{}));
  sure(core_.set_command(ReadPoses([](std::span<ModifierPose> poses) {
    for (ModifierPose& pose : poses) pose.active = false;
  })));
  sure(core_.set_command(ApplyForces{}));
  const auto at_rest = [&] { return core_.statistics().pending_work + core_.statistics().unsent_tiles == 0; };
  for (int frame = 0; frame < 600 * frames_per_second; ++frame) {
    now_ += step;
    sure(core_.update(step));
    pass_messages();
    const std::vector<Peer> peers = core_.peers();
    if (at_rest() && !peers.empty() && peers[0].agreement == Agreement::agreed) return true;
    std::this_thread::sleep_for(std::chrono::duration<double>(step / 2));
  }
  if (at_rest()) return false;
  throw std::runtime_error(
      "The core has not come to rest: " + std::to_string(core_.statistics().pending_work) +
      " jobs of digging and " + std::to_string(core_.statistics().unsent_tiles) + " unsent tiles wait.");
}

}  // namespace dtc::test
