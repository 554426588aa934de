#pragma once

#include <dtc/environment_model.hpp>

#include "services/base/first_error.hpp"
#include "services/environment/messages.hpp"
#include "services/environment/outdoors.hpp"

namespace dtc::environment {

/// The registered models, and the events that they get. A handler's error goes to `errors`, and the other
/// models go on. For the driving thread; a handler may use only the calls that are const.
class Manager {
 public:
  /// Gives the messages that are in force, for a model that starts.
  using History = std::function<std::vector<ModelMessage>()>;

  Manager(Outdoors& outdoors, History history) : outdoors_(outdoors), history_(std::move(history)) {}

  /// They must be valid, and have names of their own.
  void add(EnvironmentModel model, FirstError& errors);
  void replace_all(std::vector<EnvironmentModel> models, FirstError& errors);
  void control(std::string_view name, const ModelControls& controls, FirstError& errors);

  /// Clears the active models and the weather, and starts them again.
  void start_afresh(FirstError& errors);
  void deliver(const ModelMessage& message, FirstError& errors);
  /// Runs the models that are due.
  void update(const Box2& region, FirstError& errors);
  /// Runs the active model that has a role, due or not.
  void update_role(std::string_view role, FirstError& errors);

  bool is_in_handler() const { return is_in_handler_; }
  std::vector<ModelStatus> statuses() const;
  std::uint64_t reruns() const { return reruns_; }

 private:
  struct Seat {
    EnvironmentModel model;
    std::size_t number = 0;
    double last_update = -infinity;
    std::uint64_t seen = 0;  // The database's revision when it last looked.
    DataMask owed = 0;       // Changes that the flags since then do not show.
    std::uint64_t updates = 0;
    std::uint64_t reruns = 0;
  };

  bool tell(const Seat& seat, ModelEvent event, FirstError& errors);
  void tell(const Seat& seat, const ModelMessage& message, FirstError& errors);
  void stop_rivals(const EnvironmentModel& model, FirstError& errors);
  void initialize(Seat& seat, FirstError& errors);
  void initialize_all(FirstError& errors);
  void catch_up(const Seat& seat, FirstError& errors);
  void clear(const Seat& seat, FirstError& errors);
  void clear_all(FirstError& errors);
  void run(Seat& seat, FirstError& errors);

  Outdoors& outdoors_;
  History history_;
  std::vector<Seat> seats_;
  std::size_t last_number_ = 0;
  Box2 region_ = everywhere;
  std::uint64_t reruns_ = 0;
  bool is_in_handler_ = false;
};

}  // namespace dtc::environment
