#pragma once

#include "services/base/slots.hpp"
#include "services/environment/agent.hpp"
#include "services/environment/almanac.hpp"
#include "services/environment/effect_book.hpp"
#include "services/environment/manager.hpp"
#include "services/environment/rain_gauge.hpp"

namespace dtc {

/// Moves messages from the host to the noticeboard, and from there to the models.
class Environment::State {
 public:
  State(std::unique_ptr<environment::Land> land, const EnvironmentSettings& settings);

  /// With the standard models.
  Status start();
  void close();

  Status update();
  Status add_model(EnvironmentModel model);
  Status choose_models(std::string_view list);
  Status control_model(std::string_view name, const ModelControls& controls);

  Status send(std::span<const WeatherMessage> messages);
  Status set_time(double utc, double rate);
  Status pass_time(double seconds);
  Result<EffectId> release(const Release& release);
  Status stop(EffectId id);
  Status report(std::span<const EntityReport> entities);

  /// Whether a call is under way, so that this one comes from a handler or a command.
  bool is_busy() const { return turns_ > 0; }

  /// Any thread.
  Result<std::shared_ptr<environment::Agent>> agent(AgentId id) const;

  environment::Outdoors outdoors;
  environment::Almanac almanac;
  environment::RainGauge gauge{outdoors};
  environment::EffectBook book;
  environment::Manager manager;
  std::optional<Box2> region;
  Shared<Log> log;
  bool knows_ground_level = false;
  std::atomic<double> time_rate = 0;
  Shared<EnvironmentStatistics> counts;  ///< Those that only the driving thread can make.

  mutable std::mutex agents_mutex;
  Slots<AgentId, std::shared_ptr<environment::Agent>> agents;

 private:
  /// One call of the driving thread.
  struct Turn {
    Noticeboard& board;
    double clock;
    FirstError errors;
  };

  /// Takes in what is new before the work, and after it.
  Status take_turn(const std::function<Status(Turn&)>& work);
  /// The same, for work that a handler or a command may not start.
  Status take_own_turn(std::string_view call, const std::function<Status(Turn&)>& work);
  void take_in(Turn& turn);
  void recall_effects(Turn& turn);
  void deliver(Turn& turn);
  void set_moment(double clock);
  Status follow_wind(Turn& turn) const;
  Status raise_blasts(Turn& turn);
  Status find_ground_level();
  Box2 find_region();
  std::vector<environment::ModelMessage> history() const;

  std::vector<EnvironmentModel> known_;  // That a list may name.
  Noticeboard::Bookmark bookmark_;
  environment::Postbag postbag_;
  bool has_sent_weather_ = false;  // Since the clouds' drift was last looked at.
  std::uint64_t updates_ = 0;
  int turns_ = 0;  // Under way.
  double last_clock_ = 0;
};

}  // namespace dtc
