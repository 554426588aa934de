#include "adapters/viewer/ig/environment_ig.hpp"

#include <algorithm>
#include <tuple>

#include "adapters/viewer/talk/environment_reports.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::viewer {
namespace {

using namespace std::chrono_literals;

constexpr auto frame_interval = 100ms;
constexpr auto cloud_interval = 2s;  // They are many, and far away.
constexpr std::uint32_t lights = 4;
constexpr double farthest = 14'000;               // m
constexpr std::size_t max_sprites = 8000;         // That a page holds.
constexpr double sprites_per_second = 6000;       // Each is under 100 bytes.
constexpr std::size_t sprites_per_message = 600;  // It is full with the visual that reaches this.
constexpr std::size_t max_backlog = 256U << 10U;  // Bytes.

/// How far all the sprites have moved, if that is all that has changed, as when clouds drift.
std::optional<Vec3> shift_between(std::span<const Sprite> before, std::span<const Sprite> after) {
  if (before.empty() || after.empty()) return std::nullopt;
  const Vec3 shift = after[0].centre - before[0].centre;
  const auto look = [](const Sprite& s) {
    return std::tie(s.axis, s.half_size, s.opacity, s.colour, s.luminance, s.seed);
  };
  const auto follows = [&](const Sprite& a, const Sprite& b) {
    return look(a) == look(b) && length(b.centre - a.centre - shift) < 0.01;
  };
  return std::ranges::equal(before, after, follows) ? std::optional(shift) : std::nullopt;
}

}  // namespace

EnvironmentIg::~EnvironmentIg() {
  if (agent_) static_cast<void>(environment_.remove_agent(*agent_));
}

Status EnvironmentIg::join() {
  // A page turns its camera between messages, so it gets all that is round its eye, and sorts that itself.
  const Result<AgentId> agent = environment_.add_agent({.lights = lights, .sort = false});
  if (!agent) return agent.status();
  agent_ = *agent;
  const ReadCamera camera([this](CameraView& view) { view = {.eye = eye_, .farthest = farthest}; });
  const DrawEnvironment picture([this](const EnvironmentFrame& frame) {
    tell_of_sky(frame);
    tell_of_visuals(frame);
  });
  return first_failure({environment_.set_command(*agent, camera), environment_.set_command(*agent, picture)});
}

Status EnvironmentIg::draw(const Vec3& eye) {
  if (Clock::now() < next_frame_ || tab_.backlog() > max_backlog) return {};
  next_frame_ = Clock::now() + frame_interval;
  eye_ = eye;
  const Status status = agent_ ? Status{} : join();
  return status ? environment_.draw(*agent_) : status;
}

void EnvironmentIg::tell_of_sky(const EnvironmentFrame& frame) {
  Outlook outlook{frame.sky, frame.haze, frame.weather, environment_.time_rate(),
                  environment_.ground_level()};
  const Vec2 below = plan(eye_);
  const SeaSummary sea = sea_.summary();
  const Result<double> ground = core_.height(below);
  // Without an answer, it is dry.
  if (!sea.exists || (ground && *ground > sea.level + 0.1))
    static_cast<void>(core_.conditions({&below, 1}, {&land_, 1}));
  outlook.ground = land_;
  if (std::string text = to_json(outlook); text != last_sky_) tab_.send_text(last_sky_ = std::move(text));
}

/// As many as a page holds, of those that look largest. Flares and flashes are small, but come first.
std::vector<const Visual*> EnvironmentIg::most_seen(std::span<const Visual> visuals) const {
  std::vector<const Visual*> seen;
  for (const Visual& visual : visuals) seen.push_back(&visual);
  std::ranges::sort(seen, std::greater{}, [&](const Visual* visual) {
    if (visual->kind == PhenomenonKind::flare || visual->kind == PhenomenonKind::flash) return infinity;
    const auto& [low, high] = visual->bounds;
    const double size =
        visual->sprites.empty() ? 0 : length(high - low) / (1 + length((low + high) * 0.5 - eye_));
    return visual->kind == PhenomenonKind::cloud ? size / 10 : size;
  });
  std::size_t sprites = 0;
  const auto overflows = [&](const Visual* visual) {
    return (sprites += visual->sprites.size()) > max_sprites;
  };
  seen.erase(std::ranges::find_if(seen, overflows), seen.end());
  return seen;
}

void EnvironmentIg::tell_of_visuals(const EnvironmentFrame& frame) {
  const auto now = Clock::now();
  std::map<EffectId, Shown> kept;
  std::vector<std::pair<Clock::time_point, const Visual*>> due;
  for (const Visual* visual : most_seen(frame.visuals)) {
    auto known = shown_.extract(visual->id);
    if (!known) {
      due.emplace_back(now - 1s, visual);
      continue;
    }
    Shown& shown = kept.insert(std::move(known)).position->second;
    shown.is_stale = shown.is_stale || visual->changed;
    const auto next = shown.sent + (visual->kind == PhenomenonKind::cloud ? cloud_interval : 0s);
    if (shown.is_stale && next <= now) due.emplace_back(next, visual);
  }
  VisualNews news{.lights = frame.lights};
  for (const auto& [id, shown] : std::exchange(shown_, std::move(kept))) news.gone.push_back(id);

  // What does not fit waits for a later message, and the longest overdue go first.
  std::ranges::sort(due);
  std::size_t sprites = 0;
  for (const auto& [since, visual] : due) {
    if (sprites >= sprites_per_message) break;
    Shown& shown = shown_[visual->id];
    shown.sent = now;
    shown.is_stale = false;
    if (const std::optional<Vec3> shift = shift_between(shown.sprites, visual->sprites)) {
      news.moved.emplace_back(visual->id, *shift);
      ++sprites;
      continue;
    }
    shown.sprites.assign(visual->sprites.begin(), visual->sprites.end());
    news.set.push_back(visual);
    sprites += 1 + visual->sprites.size();
  }
  const std::chrono::duration<double> earned(static_cast<double>(sprites) / sprites_per_second);
  next_frame_ = std::max(next_frame_, now + std::chrono::duration_cast<Clock::duration>(earned));

  std::string lamps = to_json(VisualNews{.lights = frame.lights});
  if (sprites == 0 && news.gone.empty() && lamps == last_lamps_) return;
  last_lamps_ = std::move(lamps);
  tab_.send_text(to_json(news));
}

}  // namespace dtc::viewer
