#include <atomic>
#include <utility>

#include "adapters/dis/docket.hpp"
#include "adapters/dis/fleet.hpp"
#include "adapters/dis/liaison.hpp"
#include "adapters/dis/run_control.hpp"
#include "services/base/first_error.hpp"
#include "services/base/random_number.hpp"
#include "services/base/text.hpp"

namespace dtc::dis {
namespace {

constexpr std::size_t max_datagrams = 4096;  // In one update, so that a flood cannot hold up a frame.
constexpr int farewells = 3;

}  // namespace

class Gateway::Parts {
 public:
  Parts(Station station, Receive receive, Send send)
      : station_(std::move(station)),
        self_{station_.settings.simulator, random_number()},
        receive_(std::move(receive)),
        outlet_(station_.settings, self_, std::move(send)),
        election_(self_, !outlet_ && duty() == Duty::elected ? Duty::always : duty(),
                  station_.settings.heartbeat),
        epoch_(station_.core.statistics().epoch) {}
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  ~Parts() {
    // Nobody is left to hear of an error, and the others manage without a farewell.
    FirstError errors;
    errors.note(fleet_.advance(run_time_, 0, false));
    for (int i = 0; i < farewells && said_; ++i)
      errors.note(outlet_.tell(Beat{Standing::leaving, election_.term(), docket_.announce()}, now()));
  }

  Status start() {
    Status status = duty() == Duty::never ? Status{} : fleet_.try_gear();
    if (!status || !station_.settings.carry_ground || !outlet_) return status;
    return station_.core.set_command(
        Send([outlet = outlet_, time = time_](Bytes message, const Address& address) {
          return outlet.carry(message, *time, address);
        }));
  }

  Status update(double step) {
    if (Status sound = check_range("the time step", step, 0, max_step); !sound) return sound;
    if (!station_.core.exists()) return fail(ErrorCode::stale_id, {"the gateway's core has been destroyed"});
    if (std::exchange(updating_, true)) return fail(ErrorCode::busy, {"the gateway is already updating"});
    const std::unique_ptr<bool, void (*)(bool*)> ending(&updating_,
                                                        [](bool* updating) { *updating = false; });
    if (environment_ && !environment_->exists()) detach();
    *time_ = now() + step;
    if (!control_.frozen()) run_time_ += step;
    errors_ = FirstError();
    if (const std::uint64_t epoch = station_.core.statistics().epoch; std::exchange(epoch_, epoch) != epoch) {
      docket_.clear();
      if (liaison_) liaison_->forget();
    }
    listen();
    obey();
    const bool willing = !control_.frozen() && !resigned_;
    election_.advance(now(), willing || docket_.busy());
    errors_.note(fleet_.advance(run_time_, step, willing && election_.leads()));
    errors_.note(docket_.advance(now(), willing && election_.confirmed(now()), outlet_));
    beat();
    if (liaison_) errors_.note(liaison_->advance(now(), control_.frozen()));
    if (liaison_ && !control_.frozen()) errors_.note(liaison_->raise_dust(fleet_, run_time_));
    return errors_.status();
  }

  Status attach(Environment& environment, const EnvironmentLink& link) {
    if (Status valid = validate(link); !valid) return valid;
    detach();
    liaison_.emplace(Ties{station_, election_, outlet_, environment_.emplace(environment.borrow()), link});
    return {};
  }
  void detach() { liaison_.reset(); }

  bool computes() const { return election_.leads(); }
  void resign() { resigned_ = true; }
  bool frozen() const { return control_.frozen(); }
  std::vector<Entity> entities() const { return fleet_.entities(run_time_); }
  const Counts& counts() const { return station_.counts; }

 private:
  Duty duty() const { return station_.settings.duty; }
  double now() const { return *time_; }

  void listen() {
    for (std::size_t i = 0; i < max_datagrams; ++i) {
      datagram_.clear();
      if (!errors_.note(receive_(datagram_)) || datagram_.empty()) return;
      for (const Pdu& pdu : read_datagram(datagram_, station_.settings.exercise, station_.counts.pdus))
        std::visit([&](const auto& body) { hear(body, pdu.timestamp); }, pdu.body);
    }
  }

  template <class Kind>
  void hear(const Kind& body, [[maybe_unused]] std::uint32_t timestamp) {
    if constexpr (requires { liaison_->hear(body, timestamp); }) {
      if (liaison_) errors_.note(liaison_->hear(body, timestamp));
    }
    if constexpr (std::is_same_v<Kind, Data>) {
      for (const VariableDatum& datum : body.variable) {
        if (datum.id == station_.settings.datum_id) hear_note(body.origin.simulator, datum.value);
      }
    } else if constexpr (requires { control_.hear(body); }) {
      if (const std::optional<Acknowledge> answer = control_.hear(body))
        errors_.note(outlet_.send(*answer, now()));
      obey();
    } else if constexpr (requires { fleet_.hear(body, timestamp, run_time_); }) {
      fleet_.hear(body, timestamp, run_time_);
    } else if constexpr (std::is_same_v<Kind, Detonation>) {
      file(events_of(body, timestamp, station_));
    } else if constexpr (requires { events_of(body, station_); }) {
      file(events_of(body, station_));
    }
  }

  void file(const std::vector<Event>& events) {
    if (duty() == Duty::never) return;
    for (const Event& event : events) docket_.add(event, now());
  }

  void hear_note(Simulator simulator, Bytes datum) {
    const Result<std::optional<SignedNote>> read = read_note(datum);
    if (!read) ++station_.counts.refused;
    if (!read || !*read) return;
    const auto& [number, note] = **read;
    if (number == self_.number) return;
    if (const auto* carried = std::get_if<Carried>(&note)) {
      if (!station_.settings.carry_ground) return;
      ++(station_.core.receive(carried->message) ? station_.counts.messages : station_.counts.refused);
    } else if (!outlet_) {
      // A gateway that only listens, such as to a recording, takes no part.
      return;
    } else if (const auto* beat = std::get_if<Beat>(&note)) {
      election_.hear({simulator, number}, beat->standing, beat->term, now());
      for (const std::uint64_t key : beat->done) docket_.mark_done(key, now());
    } else {
      docket_.take_offer(std::get<Event>(note), now());
    }
  }

  void obey() {
    const Result<std::vector<Run>> due = control_.advance();
    if (!errors_.note(due.status())) return;
    for (const Run run : *due) {
      if (run >= Run::ended) {
        fleet_.dismiss();
        if (liaison_) liaison_->forget();
        docket_.clear();
      }
      // A frozen exercise has no leader. Then all reset it, and the last reset wins.
      const bool ours = duty() != Duty::never && !election_.follows();
      if (run == Run::reset && station_.settings.reset_on_stop && ours) errors_.note(station_.core.reset());
      errors_.note(station_.settings.run_changed(run));
    }
  }

  void beat() {
    if (now() < next_beat_ && said_ == election_.standing() && !docket_.has_news()) return;
    next_beat_ = now() + station_.settings.heartbeat;
    said_ = election_.standing();
    errors_.note(outlet_.tell(Beat{election_.standing(), election_.term(), docket_.announce()}, now()));
  }

  Station station_;
  Member self_;
  Receive receive_;
  Outlet outlet_;
  Election election_;
  Fleet fleet_{station_, election_};
  Docket docket_{station_, election_};
  RunControl control_{station_.settings};
  std::optional<Environment> environment_;  // Borrowed, for the liaison.
  std::optional<Liaison> liaison_;
  std::shared_ptr<std::atomic<double>> time_ =
      std::make_shared<std::atomic<double>>(0);  // Shared with `Send`.
  double run_time_ = 0;                          // Without the times when it was frozen.
  double next_beat_ = 0;
  std::optional<Standing> said_;
  std::uint64_t epoch_;
  bool resigned_ = false;
  bool updating_ = false;
  std::vector<std::byte> datagram_;
  FirstError errors_;
};

Result<Gateway> Gateway::create(Core& core, const GatewaySettings& settings, Receive receive, Send send) {
  if (const Status valid = validate(settings); !valid) return valid.error();
  Result<Geodesy> geodesy = Geodesy::create(settings.placement);
  if (!geodesy) return geodesy.error();
  auto parts = std::make_unique<Parts>(Station{core.borrow(), settings, *std::move(geodesy)},
                                       std::move(receive), std::move(send));
  if (const Status started = parts->start(); !started) return started.error();
  return Gateway(std::move(parts));
}

Gateway::Gateway(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Gateway::Gateway(Gateway&& other) noexcept = default;
Gateway& Gateway::operator=(Gateway&& other) noexcept = default;
Gateway::~Gateway() = default;

Status Gateway::update(double step) {
  return parts_->update(step);
}

Status Gateway::attach(Environment& environment, const EnvironmentLink& link) {
  return parts_->attach(environment, link);
}

Status Gateway::attach(Environment& environment) {
  return attach(environment, {});
}

void Gateway::detach() {
  parts_->detach();
}

bool Gateway::computes() const {
  return parts_->computes();
}

void Gateway::resign() {
  parts_->resign();
}

bool Gateway::frozen() const {
  return parts_->frozen();
}

std::vector<Entity> Gateway::entities() const {
  return parts_->entities();
}

Counts Gateway::counts() const {
  return parts_->counts();
}

}  // namespace dtc::dis
