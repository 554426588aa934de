#include "tests/services/environment/fieldwork.hpp"

namespace dtc::test {
namespace {

using enum ModelEventKind;
using Story = std::vector<std::string>;

/// A model that writes down every event.
EnvironmentModel diarist(const std::string& name, Story& story) {
  const Story kinds{"initialize", "update",   "environment", "entity", "rerun",
                    "detail",     "interval", "fidelity",    "clear"};
  EnvironmentModel model{.name = name, .dependencies = mask_of(Datum::rain)};
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    model.handlers.push_back(
        {static_cast<ModelEventKind>(i),
         HandleEvent([&story, line = name + " " + kinds[i]](const ModelEvent&) { story.push_back(line); })});
  }
  return model;
}

/// A model that gathers what it is run again for.
EnvironmentModel watcher(const std::string& name, std::vector<DataMask>& changes, double interval = 0) {
  return {name,
          {{rerun, HandleEvent([&changes](const ModelEvent& event) { changes.push_back(event.changed); })}},
          mask_of(Datum::rain, Datum::temperature),
          {.interval = interval}};
}

ModelStatus status_of(const Environment& air, std::string_view name) {
  const std::vector<ModelStatus> all = air.models();
  const auto found = std::ranges::find(all, name, &ModelStatus::name);
  REQUIRE(found != all.end());
  return *found;
}

TEST_CASE("a host's model gets the nine events") {
  Story story;
  {
    Fieldwork field;
    must(field.air.send(only(Datum::rain, 1)));
    must(field.air.add_model(diarist("a", story)));
    CHECK(std::exchange(story, {}) ==
          Story{"a initialize", "a detail", "a interval", "a fidelity", "a environment"});
    field.run(1, 2);
    CHECK(std::exchange(story, {}) == Story{"a rerun", "a update", "a update"});
    const EntityReport truck{.id = 1, .velocity = {1, 0}};
    must(field.air.report({&truck, 1}));
    must(field.air.report({&truck, 1}));
    must(field.air.start({tracer()}));
    must(field.air.control_model("a", {.fidelity = 0.5}));
    CHECK(std::exchange(story, {}) == Story{"a entity", "a environment", "a fidelity"});
    must(field.air.control_model("a", {.active = false}));
    must(field.air.send(only(Datum::rain, 2)));
    field.run(1);
    CHECK(std::exchange(story, {}) == Story{"a clear"});
    must(field.air.control_model("a", {}));
    CHECK(std::exchange(story, {}) == Story{"a initialize", "a detail", "a interval", "a fidelity",
                                            "a environment", "a environment", "a entity"});
  }
  CHECK(story == Story{"a clear"});
}

TEST_CASE("handlers run in the order of registration, which a list sets") {
  Story story;
  Fieldwork field;
  const auto say = [&](const char* word) {
    return EventHandler{update, HandleEvent([&story, word](const ModelEvent&) { story.emplace_back(word); })};
  };
  must(field.air.add_model({"a", {say("a1"), say("a2")}}));
  must(field.air.add_model({"b", {say("b")}}));
  field.run(1);
  must(field.air.choose_models("b\na"));
  field.run(1);
  CHECK(story == Story{"a1", "a2", "b", "b", "a1", "a2"});
  CHECK(field.air.models().size() == 2);
}

TEST_CASE("a slower model runs at its trigger time, and loses no change") {
  std::vector<DataMask> fast;
  std::vector<DataMask> slow;
  Fieldwork field;
  must(field.air.add_model(watcher("fast", fast)));
  must(field.air.add_model(watcher("slow", slow, 1)));
  field.run(0);
  fast.clear();
  slow.clear();
  for (const auto& message : {only(Datum::rain, 1), only(Datum::humidity, 1), only(Datum::temperature, 1)}) {
    must(field.air.send(message));
    field.run(0.1);
  }
  CHECK(fast == std::vector{mask_of(Datum::rain), mask_of(Datum::temperature)});
  CHECK(slow.empty());
  field.run(4.7, 47);
  CHECK(slow == std::vector{mask_of(Datum::rain, Datum::temperature)});
  CHECK(status_of(field.air, "slow").updates == 6);
  CHECK(status_of(field.air, "fast").updates == 51);
}

TEST_CASE("an unchanged frame runs no dependent model") {
  Fieldwork field;
  const UniformWeather weather{{.wind_east = 3, .low_cover = 0.5}};
  must(field.air.send(weather));
  must(field.air.start({tracer()}));
  field.run(1, 2);
  const std::uint64_t before = field.air.statistics().reruns;
  CHECK(before > 0);
  field.run(10, 100);
  must(field.air.send(weather));
  field.run(1);
  CHECK(field.air.statistics().reruns == before);

  const std::uint64_t lit = status_of(field.air, "illumination").reruns;
  must(field.air.set_time(1e9 + 0.01));
  field.run(2.9, 29);
  CHECK(status_of(field.air, "illumination").reruns == lit + 3);
  CHECK(status_of(field.air, "flares").reruns == 1);
}

TEST_CASE("a model runs again only for its region of interest, or when that moves into other weather") {
  std::vector<DataMask> changes;
  Fieldwork field({.interest_radius = 3000});
  must(field.air.add_model(watcher("watcher", changes)));
  Vec3 eye;
  const AgentId agent = must(field.air.add_agent());
  must(field.air.set_command(agent, ReadCamera([&](CameraView& camera) { camera.eye = eye; })));
  const auto look_from = [&](double x) {
    eye.x = x;
    must(field.air.draw(agent));
    field.run(1);
    return std::exchange(changes, {});
  };
  look_from(0);
  must(field.air.send(ObservedWeather{{.rain = 5}, mask_of(Datum::rain), {20'000, 0}, 3000}));
  CHECK(look_from(0).empty());
  CHECK(look_from(5000).empty());
  CHECK(look_from(18'000) == std::vector{mask_of(Datum::rain)});
  CHECK(look_from(18'010).empty());

  must(field.air.set_region(Box2{{-100, -100}, {100, 100}}));
  look_from(18'000);
  must(field.air.send(ObservedWeather{{.rain = 9}, mask_of(Datum::rain), {20'000, 0}, 3000}));
  CHECK(look_from(18'000).empty());

  must(field.air.set_region(Box2{{9000, 0}, {9100, 100}}));
  look_from(0);
  const double clear = field.air.sky().illuminance;
  must(field.air.send(ObservedWeather{{.low_cover = 1}, mask_of(Datum::low_cover), {}, 0}));
  look_from(0);
  CHECK(field.air.sky().illuminance < clear / 2);
}

TEST_CASE("a model that fails is named, stops no other, and gets its changes again") {
  Fieldwork field;
  int failures = 1;
  std::vector<DataMask> changes;
  EnvironmentModel shaky = watcher("shaky", changes);
  shaky.handlers.push_back({rerun, HandleEvent([&](const ModelEvent&) {
                              if (failures-- > 0) throw std::runtime_error("oops");
                            })});
  must(field.air.add_model(shaky));
  must(field.air.add_model({"later"}));
  check_error(field.air.update(), ErrorCode::command_failed, "the model 'shaky'");
  CHECK(status_of(field.air, "later").updates == 1);
  field.run(1, 2);
  CHECK(changes == std::vector(2, shaky.dependencies));
}

TEST_CASE("a handler may send and draw, but not update, and what it draws ends with it") {
  Fieldwork field;
  Status updated;
  const HandleEvent work([&](const ModelEvent&) {
    updated = field.air.update();
    sure(field.air.set_phenomenon({.id = 7, .sprites = {{}}}));
    return field.air.send(only(Datum::rain, 3));
  });
  const HandleEvent echo([&](const ModelEvent&) { return field.air.send(only(Datum::humidity, 3)); });
  must(field.air.add_model({"busy", {{update, work}, {environment_message, echo}}}));
  field.run(1, 2);
  check_error(updated, ErrorCode::busy, "may not call update");
  CHECK(field.weather({}) == Weather{.humidity = 3, .rain = 3});
  CHECK(field.air.phenomenon(7));
  must(field.air.control_model("busy", {.active = false}));
  check_error(field.air.phenomenon(7), ErrorCode::stale_id, "no phenomenon 7");
}

TEST_CASE("a model takes over from the other of its role, with the smoke that is out") {
  Fieldwork field;
  const EffectId id = must(field.air.start({tracer()}));
  field.run(20);
  must(field.air.control_model("obscurants", {}));
  CHECK_FALSE(status_of(field.air, "terrain-obscurants").controls.active);
  field.run(0);
  CHECK(field.mass(PhenomenonKind::smoke) == near(20, 1e-6));
  const std::size_t fine = must(field.air.phenomenon(id)).puffs.size();
  must(field.air.control_model("obscurants", {.detail = 0, .fidelity = 0}));
  field.run(0);
  CHECK(must(field.air.phenomenon(id)).puffs.size() < fine);
  CHECK(must(field.air.phenomenon(id)).puffs.front().sprites == 1);
}

TEST_CASE("a weather model that starts late does not overrule a later message") {
  Fieldwork field;
  must(field.air.control_model("uniform-weather", {.active = false}));
  must(field.air.send(only(Datum::rain, 1)));
  must(field.air.send(ObservedWeather{{.rain = 2}}));
  CHECK(field.weather({30'000, 0, 0}).rain == 0);
  must(field.air.control_model("uniform-weather", {}));
  CHECK(field.weather({30'000, 0, 0}).rain == 1);
  CHECK(field.weather({}).rain == 2);
}

TEST_CASE("a list of models reads alike however it was saved") {
  Fieldwork field;
  const std::string clean = "# Night\nillumination interval=10\n\nflares active=no detail=0.5 # later\n";
  std::string wide = "\xff\xfe";
  for (const char c : clean) wide += {c, '\0'};
  for (const std::string& text :
       {clean, wide,
        std::string("\xef\xbb\xbfIllumination\tINTERVAL = 1e1\r\n Flares\xc2\xa0"
                    "active=False detail=+.5"),
        std::string("illumination interval=10.0\rflares active=off detail=0.50\r")}) {
    must(field.air.choose_models(standard_models()));
    must(field.air.choose_models(text));
    REQUIRE(field.air.models().size() == 2);
    CHECK(status_of(field.air, "illumination").controls == ModelControls{.interval = 10});
    CHECK(status_of(field.air, "flares").controls == ModelControls{.active = false, .detail = 0.5});
  }
}

TEST_CASE("a bad list is named by its line, and changes nothing") {
  Fieldwork field;
  must(field.air.send(only(Datum::rain, 4)));
  const auto refused = [&](std::string_view list, std::string_view words) {
    check_error(field.air.choose_models(list), ErrorCode::invalid_argument, words);
  };
  refused("flares\r\nband-hase", "line 2: there is no model 'band-hase'; the nearest is 'band-haze'");
  refused("flares\nflares", "named twice");
  refused("flares clouds", "'clouds' has no value");
  refused("flares detail=0,5", "detail is '0,5'");
  refused("flares detail=2", "detail is 2");
  refused("flares detail=nan", "detail is");
  refused("flares speed=2", "'speed' is not one of");
  refused("flares active=", "yes or no");
  check_error(field.air.choose_models(std::string(max_model_list_size + 1, ' ')), ErrorCode::limit_exceeded,
              "65536");
  check_error(field.air.control_model("flare", {}), ErrorCode::invalid_argument, "the nearest is 'flares'");
  check_error(field.air.add_model({"flares"}), ErrorCode::invalid_argument, "already");
  check_error(field.air.add_model({"My model"}), ErrorCode::invalid_argument, "lower-case");
  CHECK(field.air.models().size() == 12);
  CHECK(field.weather({}).rain == 4);
}

TEST_CASE("the time of day runs at its rate, and skips") {
  Fieldwork field;
  field.run(100);
  CHECK(utc_text(field.air.time()) == "2000-06-21T12:00:00Z");
  must(field.air.set_time(must(read_utc("2024-03-01T23:00Z")), 60));
  field.run(90);
  must(field.air.pass_time(7200));
  CHECK(utc_text(field.air.time()) == "2024-03-02T02:30:00Z");
  field.run(0);
  CHECK(field.air.sky().sun.elevation < -30);
  check_error(field.air.set_time(1e12), ErrorCode::invalid_argument, "the time");
  check_error(field.air.pass_time(-1), ErrorCode::invalid_argument, "time to pass");
  must(field.air.set_time(0, 0));
  CHECK(field.air.time() == 0);
}

TEST_CASE("an environment outlives its core, and a move") {
  std::optional<Core> core = core_on("dry-sand");
  Environment first = must(connect_environment(*core));
  must(first.send(only(Datum::rain, 1)));
  Environment second = std::move(first);
  check_error(first.update(), ErrorCode::invalid_argument, "moved from");  // NOLINT(bugprone-use-after-move)
  core.reset();
  check_error(second.update(), ErrorCode::stale_id, "destroyed");
  CHECK(must(second.weather({})).rain == 1);
}

}  // namespace
}  // namespace dtc::test
