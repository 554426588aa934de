#include "services/environment/state.hpp"

#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"
#include "services/environment/dust.hpp"
#include "services/environment/model_list.hpp"
#include "services/environment/models.hpp"

namespace dtc {

using namespace environment;

std::string_view standard_models() {
  return "uniform-weather\n"
         "observed-weather\n"
         "gridded-weather\n"
         "illumination\n"
         "beer-haze active=no\n"
         "band-haze\n"
         "clouds\n"
         "obscurants active=no\n"
         "terrain-obscurants\n"
         "flares\n"
         "vehicle-dust\n"
         "ground-weather\n";
}

Environment::State::State(std::unique_ptr<Land> land, const EnvironmentSettings& settings)
    : outdoors(std::move(land), settings),
      manager(outdoors, [this] { return history(); }),
      known_{uniform_weather_model(outdoors),
             observed_weather_model(outdoors),
             gridded_weather_model(outdoors),
             illumination_model(outdoors),
             beer_haze_model(outdoors),
             band_haze_model(outdoors),
             clouds_model(outdoors),
             obscurants_model(outdoors),
             terrain_obscurants_model(outdoors),
             flares_model(outdoors),
             vehicle_dust_model(outdoors),
             ground_weather_model(outdoors, almanac, gauge)} {}

Status Environment::State::start() {
  const Status begun = take_turn([&](Turn& turn) {
    turn.board.bursts(bookmark_);
    set_moment(turn.clock);
    // The host may have yet to supply its terrain, so the first update looks again.
    static_cast<void>(find_ground_level());
    knows_ground_level = false;
    const Result<Sky> sky = sky_at(outdoors.settings().geo_origin, outdoors.time());
    if (sky) outdoors.set_sky(*sky);
    return sky.status();
  });
  return begun ? choose_models(standard_models()) : begun;
}

void Environment::State::close() {
  ++turns_;  // For good: nothing may start while the models are cleared.
  FirstError errors(log.get());
  manager.replace_all({}, errors);
}

Status Environment::State::take_turn(const std::function<Status(Turn&)>& work) {
  const Result<std::shared_ptr<Noticeboard>> board = outdoors.land().board();
  const Result<double> clock = board ? (*board)->clock() : board.error();
  if (!clock) return clock.status();
  Turn turn{**board, *clock, FirstError(log.get())};
  ++turns_;
  const std::unique_ptr<int, void (*)(int*)> leave(&turns_, [](int* turns) { --*turns; });
  take_in(turn);
  if (turn.clock < std::exchange(last_clock_, turn.clock) - 1) recall_effects(turn);
  const Status status = work(turn);
  take_in(turn);
  counts.set({.updates = updates_, .reruns = manager.reruns(), .effects = book.size()});
  return status ? turn.errors.status() : status;
}

Status Environment::State::take_own_turn(std::string_view call, const std::function<Status(Turn&)>& work) {
  if (is_busy()) return fail(ErrorCode::busy, {"a command or a model's handler may not call ", call});
  outdoors.close_curtain();
  const std::unique_ptr<Outdoors, void (*)(Outdoors*)> open(&outdoors,
                                                            [](Outdoors* own) { own->open_curtain(); });
  return take_turn(work);
}

void Environment::State::take_in(Turn& turn) {
  const Noticeboard::Latest latest = turn.board.read(bookmark_);
  if (std::ranges::count(latest.postings, PostingKind::weather, &Posting::kind) > 0)
    gauge.read(almanac.calendar().age_at(turn.clock));
  if (latest.was_reset) {
    almanac = {};
    book.forget_all();
    postbag_.is_void = true;
  }
  for (const Posting& posting : latest.postings) {
    Status status;
    if (posting.kind == PostingKind::weather) status = almanac.take(posting, postbag_);
    if (posting.kind == PostingKind::effect && !is_of_the_sea(posting.id))
      status = book.take(posting, posting.writer == turn.board.writer(), turn.clock, postbag_);
    if (!status)
      turn.errors.warn("a peer's or a store's record of the environment is ignored: " +
                       status.error().message);
  }
  almanac.finish(postbag_);
  if (!manager.is_in_handler()) deliver(turn);
}

// The clock has been set back, so some that had ended may be under way again.
void Environment::State::recall_effects(Turn& turn) {
  Noticeboard::Bookmark start;
  for (const Posting& posting : turn.board.read(start).postings) {
    // One that cannot be read has had its warning.
    if (posting.kind == PostingKind::effect && !is_of_the_sea(posting.id))
      static_cast<void>(book.take(posting, posting.writer == turn.board.writer(), turn.clock, postbag_));
  }
}

// What handlers send meanwhile waits for the next time, so that two of them cannot keep each other going.
void Environment::State::deliver(Turn& turn) {
  if (postbag_.is_void) {
    postbag_ = {};
    set_moment(turn.clock);
    manager.start_afresh(turn.errors);
  }
  // The weather first: a flare that arrives with it must drift in its wind, as it did where it was released.
  std::vector<ModelMessage> messages(std::move_iterator(postbag_.messages.begin()),
                                     std::move_iterator(postbag_.messages.end()));
  postbag_.messages.clear();
  for (const bool is_weather : {true, false}) {
    for (const ModelMessage& message : messages) {
      if (std::holds_alternative<SharedWeather>(message) == is_weather) manager.deliver(message, turn.errors);
    }
  }
  if (std::exchange(has_sent_weather_, false)) turn.errors.note(follow_wind(turn));
}

std::vector<ModelMessage> Environment::State::history() const {
  std::vector<ModelMessage> all;
  for (SharedWeather& message : almanac.in_force()) all.emplace_back(std::move(message));
  for (Effect& effect : book.effects()) all.emplace_back(std::move(effect));
  for (const TimedEntity& entity : book.entities()) all.emplace_back(entity);
  return all;
}

void Environment::State::set_moment(double clock) {
  outdoors.set_moment(clock, almanac.calendar().time_at(clock), almanac.drift());
  time_rate = almanac.calendar().rate;
}

Status Environment::State::follow_wind(Turn& turn) const {
  constexpr double aloft = 1.5;  // Times the wind at 10 m.
  const Weather& weather = outdoors.weather_at_origin();
  const Vec2 velocity = Vec2{weather.wind_east, weather.wind_north} * aloft;
  if (velocity == almanac.drift().velocity) return {};
  return Almanac::send(turn.board, CloudDrift{turn.clock, almanac.drift().offset_at(turn.clock), velocity});
}

Status Environment::State::find_ground_level() {
  if (knows_ground_level) return {};
  const std::optional<double>& given = outdoors.settings().ground_level;
  const Result<double> level = given ? *given : outdoors.undisturbed_height({});
  if (!level) return level.is(ErrorCode::pending) ? Status{} : level.status();
  knows_ground_level = true;
  const double found = std::isnan(*level) ? 0 : *level;
  if (found == outdoors.ground_level()) return {};
  outdoors.set_ground_level(found);
  // A flat database takes a grid's values at that height.
  for (SharedWeather& message : almanac.in_force()) postbag_.messages.emplace_back(std::move(message));
  return {};
}

Box2 Environment::State::find_region() {
  std::vector<CameraView> cameras;
  {
    const std::scoped_lock lock(agents_mutex);
    agents.for_each([&](AgentId /*id*/, const std::shared_ptr<Agent>& agent) {
      if (const std::optional<CameraView> camera = agent->camera()) cameras.push_back(*camera);
    });
  }
  outdoors.set_cameras(std::move(cameras));
  const double radius = outdoors.settings().interest_radius;
  if (region || outdoors.cameras().empty() || radius == infinity) return region.value_or(everywhere);
  // It moves in steps, so that a moving eye does not make the models run in every frame.
  const double step = radius / 4;
  Box2 eyes = nowhere;
  for (const CameraView& camera : outdoors.cameras())
    eyes = joined(eyes, Vec2{std::round(camera.eye.x / step), std::round(camera.eye.y / step)} * step);
  return padded(eyes, radius + step / 2);
}

Status Environment::State::raise_blasts(Turn& turn) {
  const std::vector<Burst> bursts = turn.board.bursts(bookmark_);
  if (bursts.empty()) return {};
  std::vector<Vec2> at;
  at.reserve(bursts.size());
  for (const Burst& burst : bursts) at.push_back(burst.at);
  std::vector<Dustiness> grounds(at.size());
  Status status = read_dustiness(outdoors, at, grounds);
  for (std::size_t i = 0; i < bursts.size(); ++i) {
    for (Effect& effect : effects_of(bursts[i], grounds[i])) {
      effect.start += turn.clock;
      // In a barrage, half of the room is kept for the host's own effects.
      if (status && book.size() < max_effects / 2)
        status = book.release(turn.board, effect, postbag_).status();
      take_in(turn);  // Or the next would find this one's record free.
    }
  }
  return status;
}

Status Environment::State::update() {
  return take_own_turn("update", [&](Turn& turn) {
    ++updates_;
    set_moment(turn.clock);
    book.forget_ended(turn.clock);
    turn.errors.note(find_ground_level());
    turn.errors.note(raise_blasts(turn));
    deliver(turn);
    manager.update(find_region(), turn.errors);
    return Status{};
  });
}

Status Environment::State::add_model(EnvironmentModel model) {
  return take_own_turn("add_model", [&](Turn& turn) -> Status {
    if (Status status = validate(model); !status) return status;
    if (std::ranges::count(known_, model.name, &EnvironmentModel::name) > 0)
      return fail(ErrorCode::invalid_argument, {"there is a model '", model.name, "' already"});
    if (known_.size() >= max_models)
      return fail(ErrorCode::limit_exceeded, {"there may be ", max_models, " models"});
    known_.push_back(model);
    manager.add(std::move(model), turn.errors);
    return {};
  });
}

Status Environment::State::choose_models(std::string_view list) {
  return take_own_turn("choose_models", [&](Turn& turn) {
    Result<std::vector<EnvironmentModel>> chosen = read_model_list(list, known_);
    if (chosen) manager.replace_all(std::move(*chosen), turn.errors);
    return chosen.status();
  });
}

Status Environment::State::control_model(std::string_view name, const ModelControls& controls) {
  return take_own_turn("control_model", [&](Turn& turn) {
    Status status = validate(controls);
    if (status) manager.control(name, controls, turn.errors);
    return status;
  });
}

Status Environment::State::send(std::span<const WeatherMessage> messages) {
  return take_turn([&](Turn& turn) {
    Status status = almanac.send(turn.board, turn.clock, messages);
    has_sent_weather_ = has_sent_weather_ || status;
    return status;
  });
}

Status Environment::State::set_time(double utc, double rate) {
  return take_turn([&](Turn& turn) {
    Status status =
        first_failure({check_range("the time, in seconds from 1970,", utc, earliest_time, latest_time),
                       check_range("the rate of time", rate, 0, fastest_time)});
    if (status)
      status =
          Almanac::send(turn.board, Calendar{turn.clock, utc, rate, almanac.calendar().age_at(turn.clock)});
    take_in(turn);
    if (status) set_moment(turn.clock);
    return status;
  });
}

Status Environment::State::pass_time(double seconds) {
  return take_own_turn("pass_time", [&](Turn& turn) {
    const Calendar& now = almanac.calendar();
    const Calendar later{turn.clock, now.time_at(turn.clock) + seconds, now.rate,
                         now.age_at(turn.clock) + seconds};
    Status status = first_failure({check_range("the time to pass", seconds, 0, max_time_to_pass),
                                   check_range("the time after it", later.utc, earliest_time, latest_time),
                                   turn.board.check_writing(PostingKind::weather)});
    if (!status) return status;
    // First the ground model catches up, and takes over what a peer has left, as of before the skip.
    almanac.set_skipping(true);
    set_moment(turn.clock);
    manager.update_role("ground", turn.errors);
    status = Almanac::send(turn.board, later);
    take_in(turn);
    set_moment(turn.clock);
    manager.update_role("ground", turn.errors);
    almanac.set_skipping(false);
    return status;
  });
}

Result<EffectId> Environment::State::release(const Release& release) {
  EffectId id = 0;
  const Status status = take_turn([&](Turn& turn) -> Status {
    if (Status valid = first_failure({validate_place("an effect's place", release.at),
                                      check_range("an effect's age", release.age, 0, 8 * 86'400.0)});
        !valid)
      return valid;
    const Vec2 place = plan(release.at);
    double ground = 0;
    if (Status read = release.above_ground ? outdoors.heights({&place, 1}, {&ground, 1}) : Status{}; !read)
      return read;
    if (std::isnan(ground)) return no_ground();
    const Effect effect{.id = release.id,
                        .source = release.source,
                        .at = with_z(place, ground + release.at.z),
                        .velocity = release.velocity,
                        .amount = release.amount,
                        .start = turn.clock - release.age,
                        .shared = release.shared};
    const Result<EffectId> made = book.release(turn.board, effect, postbag_);
    if (made) id = *made;
    return made.status();
  });
  // Once it is released the host needs its id; the log has heard of any model that failed over it.
  return id != 0 ? Result<EffectId>(id) : status.error();
}

Status Environment::State::stop(EffectId id) {
  return take_turn([&](Turn& turn) { return book.stop(turn.board, id, turn.clock, postbag_); });
}

Status Environment::State::report(std::span<const EntityReport> entities) {
  return take_turn([&](Turn& turn) {
    return book.report(turn.board, entities, turn.clock, outdoors.settings().entity_interval, postbag_);
  });
}

Result<std::shared_ptr<Agent>> Environment::State::agent(AgentId id) const {
  const std::scoped_lock lock(agents_mutex);
  const std::shared_ptr<Agent>* found = agents.find(id);
  if (found == nullptr) return stale("agent", id);
  return *found;
}

}  // namespace dtc
