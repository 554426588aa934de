#include "adapters/viewer/viewer.hpp"

#include <deque>
#include <numeric>

#include "adapters/viewer/guest.hpp"
#include "adapters/viewer/postbox.hpp"
#include "adapters/viewer/scout.hpp"
#include "services/base/text.hpp"

namespace dtc::viewer {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

constexpr std::size_t max_requests = 256;  // That wait for one thread.
constexpr std::size_t steps_per_second = 60;

/// Without a request, the page has gone.
template <class Wanted>
struct Letter {
  std::shared_ptr<Tab> tab;
  std::optional<Wanted> request;
};

void tell(Tab& tab, const Status& status) {
  if (!status) tab.send_text(to_json(Notice{Severity::error, status.error().message}));
}

class Threads final : public Viewer {
 public:
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;
  explicit Threads(const ViewerSettings& settings) : stall_time_(settings.stall_time), log_(settings.log) {}
  ~Threads() override { static_cast<void>(finish()); }

  Status start(ViewerSettings settings) {
    const auto flash = [this](const Flash& charge) { to_all(to_json(charge)); };
    const auto feature = [this](const ChangedFeature& change) {
      const std::scoped_lock lock(mutex_);
      for (const auto& [tab, guest] : guests_) guest->note(change);
    };
    const auto snow = [this](const Box2& area) {
      const std::scoped_lock lock(mutex_);
      for (const auto& [tab, guest] : guests_) guest->note_snow(area);
    };
    Result<std::unique_ptr<World>> world = World::open(std::move(settings), {flash, feature, snow});
    if (!world) return world.status();
    world_ = *std::move(world);
    Result<std::unique_ptr<Scout>> scout = Scout::create(world_->present(), world_->environment());
    if (!scout) return scout.status();
    scout_ = *std::move(scout);
    hello_ = to_json(world_->hello());
    simulating_ = std::thread(&Threads::simulate, this);
    scouting_ = std::thread(&Threads::scout, this);
    return {};
  }

  Status stop() override { return finish(); }

  void opened(const std::shared_ptr<Tab>& tab) override {
    tab->send_text(hello_);
    auto guest = std::make_unique<Guest>(tab, *world_, stall_time_);
    const std::scoped_lock lock(mutex_);
    guests_[tab] = std::move(guest);
  }

  void heard(const std::shared_ptr<Tab>& tab, std::string_view text) override {
    Result<Request> request = read_request(text);
    if (!request) return tell(*tab, request.status());
    bool taken = true;
    if (auto* own = std::get_if<WorldRequest>(&*request))
      taken = for_world_.post({tab, std::move(*own)}, max_requests);
    if (auto* own = std::get_if<ScoutRequest>(&*request))
      taken = for_scout_.post({tab, std::move(*own)}, max_requests);
    if (!taken) tell(*tab, Error{ErrorCode::busy, "too many requests are waiting"});
    const std::scoped_lock lock(mutex_);
    const auto guest = guests_.find(tab);
    if (auto* own = std::get_if<ViewRequest>(&*request); own && guest != guests_.end())
      guest->second->hear(std::move(*own));
  }

  void closed(const std::shared_ptr<Tab>& tab) override {
    if (const std::scoped_lock lock(mutex_); auto guest = guests_.extract(tab))
      departed_.push_back(std::move(guest.mapped()));
    for_world_.post({tab});
    for_scout_.post({tab});
  }

 private:
  Status finish() {
    if (!simulating_.joinable()) return {};
    stopping_ = true;
    simulating_.join();
    scouting_.join();
    guests_.clear();
    departed_.clear();
    return world_->commit();
  }

  void to_all(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [tab, guest] : guests_) tab->send_text(text);
  }

  void carry_out(const Letter<WorldRequest>& letter) {
    if (!letter.request) {
      // Its vehicles stop.
      std::erase_if(drivers_, [&](const auto& each) {
        if (each.second == letter.tab) static_cast<void>(world_->carry_out(Drive{each.first}));
        return each.second == letter.tab;
      });
      return;
    }
    const Result<std::string> answer = world_->carry_out(*letter.request);
    tell(*letter.tab, answer.status());
    if (answer && !answer->empty()) letter.tab->send_text(to_json(Notice{Severity::note, *answer}));
    if (const auto* drive = std::get_if<Drive>(&*letter.request); drive && answer)
      drivers_[drive->vehicle] = letter.tab;
  }

  /// An error that comes back in every step is told once in a while.
  void complain(const Status& status) {
    if (status || SteadyClock::now() < next_complaint_) return;
    next_complaint_ = SteadyClock::now() + 2s;
    static_cast<void>(log_(Severity::error, status.error().message));
    to_all(to_json(Notice{Severity::error, status.error().message}));
  }

  void report(const std::deque<double>& step_times, std::uint64_t steps) {
    State state = world_->state();
    state.steps = steps;
    state.step_time = {
        std::reduce(step_times.begin(), step_times.end()) / static_cast<double>(step_times.size()),
        std::ranges::max(step_times)};
    std::unique_lock lock(mutex_);
    state.tabs = guests_.size();
    lock.unlock();
    if (state.tabs == 0) return;
    const auto text = std::make_shared<const std::string>(to_json(state));
    lock.lock();
    for (const auto& [tab, guest] : guests_) tab->send_latest(text);
  }

  void simulate() {
    std::deque<double> step_times;
    auto due = SteadyClock::now();
    for (std::uint64_t steps = 1; !stopping_; ++steps) {
      for (const auto& letter : for_world_.collect({})) carry_out(letter);
      const auto start = SteadyClock::now();
      complain(world_->step());
      step_times.push_back(std::chrono::duration<double>(SteadyClock::now() - start).count());
      if (step_times.size() > steps_per_second) step_times.pop_front();
      if (steps % 2 == 0) report(step_times, steps);
      // A short delay is made up for. After a long one, the world has simply run slower.
      due = std::max(due + std::chrono::nanoseconds(1s) / static_cast<int>(steps_per_second),
                     SteadyClock::now() - 250ms);
      std::this_thread::sleep_until(due);
    }
  }

  void scout() {
    const auto eye_of = [&](const std::shared_ptr<Tab>& tab) {
      const std::scoped_lock lock(mutex_);
      const auto guest = guests_.find(tab);
      return guest == guests_.end() ? std::nullopt : guest->second->eye();
    };
    for (bool has_more = false; !stopping_; has_more = scout_->work(eye_of)) {
      for (const auto& [tab, request] : for_scout_.collect(SteadyClock::now() + (has_more ? 0ms : 300ms))) {
        if (request)
          tell(*tab, scout_->hear(tab, *request));
        else
          scout_->forget(tab);
      }
      // This is the one thread that can afford to wait for a guest's to end.
      std::vector<std::unique_ptr<Guest>> departed;
      const std::scoped_lock lock(mutex_);
      departed.swap(departed_);
    }
  }

  double stall_time_;
  Log log_;
  std::mutex mutex_;
  std::map<std::shared_ptr<Tab>, std::unique_ptr<Guest>> guests_;
  std::vector<std::unique_ptr<Guest>> departed_;
  std::unique_ptr<World> world_;
  std::unique_ptr<Scout> scout_;
  std::string hello_;
  Postbox<Letter<WorldRequest>> for_world_;
  Postbox<Letter<ScoutRequest>> for_scout_;
  std::atomic<bool> stopping_ = false;

  // Of the simulating thread.
  std::map<std::string, std::shared_ptr<Tab>> drivers_;
  SteadyClock::time_point next_complaint_;

  std::thread simulating_;
  std::thread scouting_;
};

}  // namespace

Result<std::unique_ptr<Viewer>> Viewer::start(ViewerSettings settings) {
  if (const Status valid = check_range("the stall time", settings.stall_time, 0.1, 3600); !valid)
    return valid.error();
  auto viewer = std::make_unique<Threads>(settings);
  if (const Status status = viewer->start(std::move(settings)); !status) return status.error();
  return {std::move(viewer)};
}

}  // namespace dtc::viewer
