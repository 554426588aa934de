#include "services/environment/manager.hpp"

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/model_list.hpp"

namespace dtc::environment {
namespace {

struct Control {
  ModelEventKind kind;
  double ModelControls::* value;
};

constexpr std::array<Control, 3> numbers{{{ModelEventKind::set_detail, &ModelControls::detail},
                                          {ModelEventKind::set_interval, &ModelControls::interval},
                                          {ModelEventKind::set_fidelity, &ModelControls::fidelity}}};

Box3 column_over(const Box2& region) {
  return {with_z(region.min, -infinity), with_z(region.max, infinity)};
}

bool are_rivals(const EnvironmentModel& one, const EnvironmentModel& other) {
  return &one != &other && !one.role.empty() && one.role == other.role;
}

}  // namespace

bool Manager::tell(const Seat& seat, ModelEvent event, FirstError& errors) {
  if (event.entity == nullptr) event.clock = outdoors_.clock();
  for (const auto& [kind, command] : seat.model.handlers) {
    if (kind != event.kind) continue;
    outdoors_.set_owner(seat.number);
    is_in_handler_ = true;
    const Status status = command(event);
    is_in_handler_ = false;
    outdoors_.set_owner(0);
    if (status) continue;
    // A model that waits for the terrain is not at fault, but has not done its work.
    if (!status.is(ErrorCode::pending))
      errors.note(fail(status.error().code, {"the model '", seat.model.name, "': ", status.error().message}));
    return false;
  }
  return true;
}

void Manager::tell(const Seat& seat, const ModelMessage& message, FirstError& errors) {
  if (const auto* entity = std::get_if<TimedEntity>(&message)) {
    tell(seat, {.kind = ModelEventKind::entity_message, .clock = entity->clock, .entity = &entity->report},
         errors);
    return;
  }
  const auto* weather = std::get_if<SharedWeather>(&message);
  tell(seat,
       {.kind = ModelEventKind::environment_message,
        .weather = weather != nullptr ? weather->get() : nullptr,
        .effect = std::get_if<Effect>(&message)},
       errors);
}

void Manager::deliver(const ModelMessage& message, FirstError& errors) {
  for (const Seat& seat : seats_) {
    if (seat.model.controls.active) tell(seat, message, errors);
  }
}

void Manager::initialize(Seat& seat, FirstError& errors) {
  seat.last_update = -infinity;
  seat.owed = seat.model.dependencies;
  tell(seat, {.kind = ModelEventKind::initialize}, errors);
  for (const auto& [kind, value] : numbers)
    tell(seat, {.kind = kind, .value = seat.model.controls.*value}, errors);
}

void Manager::initialize_all(FirstError& errors) {
  for (Seat& seat : seats_) {
    if (seat.model.controls.active) initialize(seat, errors);
  }
  for (const ModelMessage& message : history_()) deliver(message, errors);
}

void Manager::catch_up(const Seat& seat, FirstError& errors) {
  const std::vector<ModelMessage> history = history_();
  const std::uint64_t before = outdoors_.weather().revision();
  for (const ModelMessage& message : history) tell(seat, message, errors);
  if (outdoors_.weather().revision() == before) return;
  // It may have written over what another model made of a later message.
  for (const ModelMessage& message : history) {
    if (std::holds_alternative<SharedWeather>(message)) deliver(message, errors);
  }
}

void Manager::clear(const Seat& seat, FirstError& errors) {
  if (!seat.model.controls.active) return;
  tell(seat, {.kind = ModelEventKind::clear}, errors);
  outdoors_.hide_all_of(seat.number);
}

void Manager::clear_all(FirstError& errors) {
  for (const Seat& seat : seats_) clear(seat, errors);
}

void Manager::stop_rivals(const EnvironmentModel& model, FirstError& errors) {
  for (Seat& other : seats_) {
    if (!are_rivals(model, other.model)) continue;
    clear(other, errors);
    other.model.controls.active = false;
  }
}

void Manager::add(EnvironmentModel model, FirstError& errors) {
  if (model.controls.active) stop_rivals(model, errors);
  Seat& seat = seats_.emplace_back(Seat{std::move(model), ++last_number_});
  if (!seat.model.controls.active) return;
  initialize(seat, errors);
  catch_up(seat, errors);
}

void Manager::replace_all(std::vector<EnvironmentModel> models, FirstError& errors) {
  clear_all(errors);
  seats_.clear();
  for (EnvironmentModel& model : models) {
    for (Seat& other : seats_) {
      if (model.controls.active && are_rivals(model, other.model)) other.model.controls.active = false;
    }
    seats_.push_back({std::move(model), ++last_number_});
  }
  initialize_all(errors);
}

void Manager::control(std::string_view name, const ModelControls& controls, FirstError& errors) {
  const auto seat = std::ranges::find_if(seats_, [&](const Seat& each) { return each.model.name == name; });
  if (seat == seats_.end()) {
    std::vector<std::string_view> names;
    for (const Seat& each : seats_) names.push_back(each.model.name);
    errors.note(unknown_model(name, names));
    return;
  }
  if (!controls.active) clear(*seat, errors);
  const ModelControls before = std::exchange(seat->model.controls, controls);
  if (!controls.active) return;
  if (!before.active) {
    stop_rivals(seat->model, errors);
    initialize(*seat, errors);
    catch_up(*seat, errors);
    return;
  }
  for (const auto& [kind, value] : numbers) {
    if (controls.*value != before.*value) tell(*seat, {.kind = kind, .value = controls.*value}, errors);
  }
}

void Manager::start_afresh(FirstError& errors) {
  clear_all(errors);
  outdoors_.change_weather([](Database& weather) { weather.set_everywhere(all_weather, {}); });
  initialize_all(errors);
}

void Manager::run(Seat& seat, FirstError& errors) {
  const Database& weather = outdoors_.weather();
  if (seat.model.dependencies != 0 && seat.seen != weather.revision())
    seat.owed |= weather.changes(column_over(region_), std::exchange(seat.seen, weather.revision()));
  if (const DataMask changed = std::exchange(seat.owed, 0) & seat.model.dependencies; changed != 0) {
    ++seat.reruns;
    ++reruns_;
    if (!tell(seat, {.kind = ModelEventKind::rerun, .changed = changed}, errors)) seat.owed = changed;
  }
  seat.last_update = outdoors_.clock();
  ++seat.updates;
  tell(seat, {.kind = ModelEventKind::update}, errors);
}

void Manager::update(const Box2& region, FirstError& errors) {
  if (region != region_) {
    const Database& weather = outdoors_.weather();
    const DataMask differing = weather.differences(
        weather.range_of(column_over(region)), weather.range_of(column_over(std::exchange(region_, region))));
    for (Seat& seat : seats_) seat.owed |= differing;
  }
  for (Seat& seat : seats_) {
    const double waited = outdoors_.clock() - seat.last_update;
    // Frames that add up to the interval may fall short of it by rounding.
    if (seat.model.controls.active && (waited < 0 || waited >= seat.model.controls.interval - 1e-5))
      run(seat, errors);
  }
}

void Manager::update_role(std::string_view role, FirstError& errors) {
  for (Seat& seat : seats_) {
    if (seat.model.controls.active && seat.model.role == role) run(seat, errors);
  }
}

std::vector<ModelStatus> Manager::statuses() const {
  std::vector<ModelStatus> all;
  all.reserve(seats_.size());
  for (const Seat& seat : seats_)
    all.push_back({seat.model.name, seat.model.controls, seat.updates, seat.reruns});
  return all;
}

}  // namespace dtc::environment
