#include "adapters/viewer/guest.hpp"

#include "services/base/text.hpp"

namespace dtc::viewer {
namespace {

using namespace std::chrono_literals;

constexpr int max_unapplied = 2;
constexpr std::size_t max_backlog = 4U << 20U;  // Bytes, beyond which nothing more is made for the page.
constexpr std::size_t max_waiting = 256;        // Probes, or changed features.

/// A scenario's budgets, but for those that only suit a picture that is made once.
Budgets live(Budgets budgets) {
  budgets.max_time = std::min(budgets.max_time, 0.01);
  if (budgets.error_per_distance == 0) budgets.error_per_distance = 0.0002;
  return budgets;
}

}  // namespace

Guest::Guest(std::shared_ptr<Tab> tab, const World& world, double stall_time)
    : tab_(std::move(tab)),
      world_(world),
      stall_time_(stall_time),
      ground_(world.land(), live(world.budgets())),
      scenery_(world.land()),
      environment_(world.environment(), world.present(), world.sea(), *tab_),
      thread_(&Guest::run, this) {}

Guest::~Guest() {
  {
    const std::scoped_lock lock(mutex_);
    leaving_ = true;
  }
  woken_.notify_one();
  thread_.join();
}

void Guest::hear(ViewRequest request) {
  const std::scoped_lock lock(mutex_);
  if (const auto* eye = std::get_if<Eye>(&request)) eye_ = *eye;
  if (const auto* budgets = std::get_if<Budgets>(&request)) inbox_.budgets = *budgets;
  if (auto* probe = std::get_if<Probe>(&request); probe && inbox_.probes.size() < max_waiting)
    inbox_.probes.push_back(std::move(*probe));
  if (const auto* view = std::get_if<SeaView>(&request)) {
    if (!sea_) sea_.emplace(world_.sea(), *tab_);
    sea_->ask(*view);
  }
  if (std::holds_alternative<Applied>(request) && unapplied_ > 0) {
    --unapplied_;
    waiting_since_ = Clock::now();
  }
}

void Guest::note(const ChangedFeature& change) {
  const std::scoped_lock lock(mutex_);
  inbox_.many_features = inbox_.features.size() >= max_waiting;
  if (!inbox_.many_features) inbox_.features.push_back(change);
}

void Guest::note_snow(const Box2& area) {
  const std::scoped_lock lock(mutex_);
  if (area.min.x <= area.max.x) inbox_.snow = united(inbox_.snow, area);
}

std::optional<Vec3> Guest::eye() const {
  const std::scoped_lock lock(mutex_);
  return eye_ ? std::optional(eye_->at) : std::nullopt;
}

void Guest::run() {
  std::unique_lock lock(mutex_);
  while (!woken_.wait_for(lock, 25ms, [&] { return leaving_; })) {
    if (unapplied_ > 0 && std::chrono::duration<double>(Clock::now() - waiting_since_).count() > stall_time_)
      return tab_->close(fail({}, {"this page was stalled for ", stall_time_, " s"}).message);
    Inbox inbox = std::exchange(inbox_, {});
    const std::optional<Eye> eye = eye_;
    const bool has_room = unapplied_ < max_unapplied;
    lock.unlock();
    try {
      take(std::move(inbox));
      Status status = eye ? environment_.draw(eye->at) : Status{};
      if (status && eye && has_room && tab_->backlog() < max_backlog) status = work(*eye);
      if (!status) return tab_->close(status.error().message);
    } catch (const std::exception& error) {
      return tab_->close(error.what());
    }
    lock.lock();
  }
}

void Guest::take(Inbox inbox) {
  if (inbox.budgets) ground_.set_budgets(*inbox.budgets);
  ground_.doubt(inbox.snow);
  if (inbox.many_features) scenery_.doubt_all();
  for (const ChangedFeature& change : inbox.features) scenery_.note(change);
  for (const auto& [id, at, of_sea] : inbox.probes) {
    Heights answer{id, std::vector(at.size(), no_height)};
    if (of_sea) {
      static_cast<void>(world_.sea().heights(at, answer.heights));
    } else {
      std::vector<SnowSample> shown(at.size());
      static_cast<void>(world_.shown().snow(at, shown));
      std::ranges::transform(shown, answer.heights.begin(), &SnowSample::height);
    }
    tab_->send_text(to_json(answer));
  }
}

Result<bool> Guest::send_scenery(const Core& core, Vec2 eye) {
  for (const auto end = Clock::now() + 20ms; Clock::now() < end;) {
    Result<std::optional<std::string>> message = scenery_.next(core, eye);
    if (!message) return message.error();
    if (!*message) return true;
    if (!(*message)->empty()) tab_->send_text(**std::move(message));
  }
  return false;
}

Status Guest::work(const Eye& eye) {
  Core& core = world_.shown();
  if (std::exchange(shown_, &core) != &core) scenery_.doubt_all();
  std::string winter = to_json(wintry(core));
  if (Status status = ground_.look(core, eye.at); !status) return status;
  if (std::exchange(moves_, ground_.moves()) != ground_.moves()) {
    // Ground that is new to the view raises its flags in the next whole update. Without this wait, the
    // page would see it undisturbed for a moment.
    moved_at_ = world_.updates();
    for (int turns = 0; turns < 50 && world_.updates() < moved_at_ + 2; ++turns)
      std::this_thread::sleep_for(4ms);
  }
  const bool has_heard = world_.updates() >= moved_at_ + 2;
  Result<std::string> update = ground_.pick_up();
  if (!update) return update.status();
  if (winter != last_winter_ && !ground_.has_doubts()) tab_->send_text(last_winter_ = std::move(winter));
  if (!update->empty()) {
    if (const std::scoped_lock lock(mutex_); unapplied_++ == 0) waiting_since_ = Clock::now();
    tab_->send_binary(*std::move(update));
  }
  const Result<bool> has_scenery = send_scenery(core, plan(eye.at));
  if (!has_scenery) return has_scenery.status();
  Mail mail = ground_.take_mail();
  if (has_heard && *has_scenery && ground_.is_current()) mail.settled = eye.number;
  if (std::string text = to_json(mail); text != last_mail_) tab_->send_text(last_mail_ = std::move(text));
  return {};
}

}  // namespace dtc::viewer
