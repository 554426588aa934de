// Models of the environment that are written in C.

#include <map>
#include <optional>
#include <vector>

#include "tests/capi/outside.hpp"

namespace dtc::test {
namespace {

/// A model in C that keeps what each of the nine events brings.
struct Listener {
  explicit Listener(dtc_environment* environment) {
    std::vector<dtc_event_handler> handlers;
    for (uint32_t kind = 0; kind <= DTC_EVENT_CLEAR; ++kind) handlers.push_back({kind, 0, hear, this});
    const dtc_model_controls controls{sizeof controls, 1, 0, 0.5, 0, 0.25};
    dtc_environment_model model = by(dtc_default_environment_model);
    model.name = "listener";
    model.handlers = handlers.data();
    model.handler_count = handlers.size();
    model.dependencies = bit(DTC_DATUM_RAIN);
    model.controls = &controls;
    ok(dtc_add_model(environment, &model));
  }

  static dtc_status hear(void* context, const dtc_model_event* event) {
    auto& self = *static_cast<Listener*>(context);
    self.last[event->kind] = *event;
    if (event->weather) {
      self.messages.push_back(*event->weather);
      self.rain.push_back(event->weather->weather ? event->weather->weather->rain
                                                  : event->weather->values[1]);
    }
    if (event->effect) self.source = event->effect->smoke ? event->effect->smoke->name : "a flare";
    if (event->entity) self.entity = *event->entity;
    return self.fails && event->kind == DTC_EVENT_RERUN ? dtc_fail(DTC_BAD_FILE, "no gauge") : DTC_OK;
  }

  std::map<uint32_t, dtc_model_event> last;
  std::vector<dtc_weather_message> messages;
  std::vector<double> rain;
  std::string source;
  dtc_entity_report entity{};
  bool fails = false;
};

/// The model outlives the environment, which clears it.
struct Heard {
  std::optional<Listener> kept;
  Outside outside;
  const CEnvironment& c = outside.c;
  Listener& model = kept.emplace(c);
};

TEST_CASE_FIXTURE(Heard, "a model in C hears all nine events, with what each brings") {
  c.update();
  CHECK(model.last.at(DTC_EVENT_SET_DETAIL).value == 0.5);
  CHECK(model.last.at(DTC_EVENT_SET_FIDELITY).value == 0.25);
  model.last.erase(DTC_EVENT_RERUN);

  dtc_weather wet = by(dtc_default_weather);
  wet.rain = 4;
  c.send(wet, bit(DTC_DATUM_RAIN) | bit(DTC_DATUM_HUMIDITY));
  dtc_smoke_source pot = by(dtc_default_smoke_source);
  pot.name = "our-pot";
  pot.burn_mass = 5;
  c.release(&pot, nullptr, {});
  const dtc_entity_report tank{sizeof tank, 12, {3, 4}, {5, 0}, 40'000, 3.5, 1, 1};
  ok(dtc_report_entities(c, &tank, 1));
  c.update();
  CHECK(model.last.at(DTC_EVENT_RERUN).changed == bit(DTC_DATUM_RAIN));
  CHECK(model.rain.back() == 4);
  CHECK(model.source == "our-pot");
  CHECK(std::memcmp(&model.entity, &tank, sizeof tank) == 0);
  double clock = 0;
  ok(dtc_get_environment_clock(c, &clock));
  CHECK(model.last.at(DTC_EVENT_UPDATE).clock == clock);

  dtc_model_controls controls = by(dtc_default_model_controls);
  controls.interval = 30;
  ok(dtc_control_model(c, "listener", &controls));
  CHECK(model.last.at(DTC_EVENT_SET_INTERVAL).value == 30);
  controls.active = 0;
  ok(dtc_control_model(c, "listener", &controls));
  CHECK(model.last.size() == 9);
}

TEST_CASE_FIXTURE(Heard,
                  "uniform, observed and gridded messages set the weather, and a model hears them as sent") {
  dtc_weather drizzle = by(dtc_default_weather);
  dtc_weather shower = drizzle;
  drizzle.rain = 1;
  shower.rain = 8;
  const std::array<float, 2> values{20, 30};
  std::array<dtc_weather_message, 3> sent;
  sent.fill(by(dtc_default_weather_message));
  sent[0].data = sent[1].data = bit(DTC_DATUM_RAIN);
  sent[0].weather = &drizzle;
  sent[1].kind = DTC_WEATHER_OBSERVED;
  sent[1].weather = &shower;
  sent[1].at = {-21'000, 1000};
  sent[1].radius = 3000;
  sent[2].kind = DTC_WEATHER_GRIDDED;
  sent[2].datum = DTC_DATUM_RAIN;
  sent[2].first = {11'000, 1000, 0};
  sent[2].step = {4000, 4000, 100};
  sent[2].columns = 2;
  sent[2].values = values.data();
  sent[2].value_count = values.size();
  c.update();
  ok(dtc_send_weather(c, sent.data(), sent.size()));
  c.update();
  CHECK(c.weather({0, 0, 0}).rain == 1);
  CHECK(c.weather({-21'000, 1000, 0}).rain == 8);
  CHECK(c.weather({13'000, 1000, 0}).rain == near(25, 1e-6));

  REQUIRE(model.rain == std::vector<double>{1, 8, 30});
  for (std::size_t i = 0; i < sent.size(); ++i) {
    model.messages[i].weather = sent[i].weather;
    model.messages[i].values = sent[i].values;
    CHECK(std::memcmp(&model.messages[i], &sent[i], sizeof sent[i]) == 0);
  }

  sent[0].weather = &shower;
  sent[2].value_count = 1;
  check_status(dtc_send_weather(c, sent.data(), 3), DTC_INVALID_ARGUMENT, "values");
  sent[2].kind = 3;
  check_status(dtc_send_weather(c, sent.data(), 3), DTC_INVALID_ARGUMENT, "'kind' is 3");
  sent[1].weather = nullptr;
  check_status(dtc_send_weather(c, sent.data(), 2), DTC_INVALID_ARGUMENT, "'weather' is null");
  CHECK(c.weather({0, 0, 0}).rain == 1);
}

TEST_CASE_FIXTURE(Heard, "a handler's failure comes back in its own words, and the log hears it") {
  std::string logged;
  const auto log = [](void* to, uint32_t /*severity*/, const char* message) -> dtc_status {
    *static_cast<std::string*>(to) = message;
    return DTC_OK;
  };
  ok(dtc_set_environment_log(c, log, &logged));
  model.fails = true;
  check_status(dtc_update_environment(c), DTC_BAD_FILE, "no gauge");
  CHECK(logged.find("no gauge") != std::string::npos);
  ok(dtc_set_environment_log(c, nullptr, nullptr));
}

TEST_CASE_FIXTURE(Heard, "a list chooses models, in UTF-16 too, and an unknown one is named") {
  const auto names = [&] {
    std::vector<std::string> all;
    const auto keep = [](void* to, const dtc_model_status* each) -> dtc_status {
      if (each->controls->active) static_cast<std::vector<std::string>*>(to)->emplace_back(each->name);
      return DTC_OK;
    };
    ok(dtc_models(c, keep, &all));
    return all;
  };
  std::vector<std::string> standard = names();
  REQUIRE(standard.back() == "listener");
  check_status(dtc_choose_models(c, "listener\nhail", 13), DTC_INVALID_ARGUMENT, "hail");
  CHECK(names() == standard);

  const std::u16string wide = u"\uFEFFlistener\r\n";
  ok(dtc_choose_models(c, reinterpret_cast<const char*>(wide.data()), wide.size() * 2));
  CHECK(names() == std::vector<std::string>{"listener"});
  ok(dtc_choose_models(c, dtc_standard_models(), std::strlen(dtc_standard_models()) + 1));
  standard.pop_back();
  CHECK(names() == standard);
}

TEST_CASE_FIXTURE(Heard,
                  "the database is refined, set and flagged by region, and a model reruns only for its own") {
  const dtc_box3 corner{{10, 10, 0}, {20, 20, 1}};
  const dtc_box3 far_off{{9000, 9000, 0}, {9100, 9100, 1}};
  const dtc_box2 interest{{9000, 9000}, {9100, 9100}};
  ok(dtc_set_environment_region(c, &interest));
  ok(dtc_refine_weather(c, &corner, 1));
  c.update();
  model.last.clear();
  uint64_t before = 0;
  ok(dtc_get_revision(c, &before));
  dtc_weather wet = by(dtc_default_weather);
  wet.rain = 8;
  ok(dtc_set_weather_cells(c, &corner, 1, bit(DTC_DATUM_RAIN), &wet));
  CHECK(c.weather({15, 15, 0}).rain == 8);
  CHECK(c.weather({15, 15, 0}, 0).rain == 2);
  uint32_t changed = 0;
  ok(dtc_get_changed_data(c, &corner, before, &changed));
  CHECK(changed == bit(DTC_DATUM_RAIN));
  ok(dtc_get_changed_data(c, &far_off, before, &changed));
  CHECK(changed == 0);
  c.update();
  CHECK(!model.last.contains(DTC_EVENT_RERUN));
  ok(dtc_coarsen_weather(c, nullptr, 0));
  CHECK(c.weather({15, 15, 0}).rain == 2);
}

TEST_CASE_FIXTURE(
    Outside, "null pointers, unknown constants and reserved fields within a model or a path are refused") {
  const auto refused = [&](const char* words, dtc_event_handler handler) {
    dtc_environment_model model = by(dtc_default_environment_model);
    model.name = "own";
    model.handlers = &handler;
    model.handler_count = 1;
    check_status(dtc_add_model(c, &model), DTC_INVALID_ARGUMENT, words);
  };
  refused("'command' is null", {DTC_EVENT_UPDATE});
  refused("'kind' is 9", {9, 0, Listener::hear});
  refused("handler 0 sets its reserved field", {DTC_EVENT_UPDATE, 1, Listener::hear});
  const dtc_air_path path{{}, {1, 0, 0}, 0, 1};
  dtc_transmission through;
  check_status(dtc_transmittance(c, DTC_BAND_VISIBLE, &path, &through, 1, sizeof through),
               DTC_INVALID_ARGUMENT, "path 0 sets its reserved field");
}

}  // namespace
}  // namespace dtc::test
