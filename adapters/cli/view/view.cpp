#include "adapters/cli/view/view.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <thread>

#include "adapters/cli/inputs.hpp"
#include "adapters/cli/live/stop_signals.hpp"
#include "adapters/cli/store/provenance.hpp"
#include "adapters/viewer/http/web_server.hpp"
#include "adapters/viewer/viewer.hpp"

namespace dtc::cli {
namespace {

class Watcher final : public viewer::Stealth {
 public:
  explicit Watcher(std::unique_ptr<Transport> transport) : transport_(std::move(transport)) {}

  void adjust(NetworkSettings& settings) const override { transport_->adjust(settings); }
  Status attach(Core& core, const Settings& settings, const Save& also_save) override {
    return transport_->attach(core, settings, also_save);
  }
  Status poll() override { return transport_->poll(); }
  std::optional<scenario::DisPort> share_dis_port() const override { return transport_->share_dis_port(); }
  std::string place() const override { return transport_->place(); }

 private:
  std::unique_ptr<Transport> transport_;
};

void print_line(Severity severity, std::string_view text) {
  fmt::print(stderr, "dtcsim: {}{}\n", severity == Severity::warning ? "warning: " : "", text);
}

Result<scenario::Scenario> script_of(const ViewRequest& request) {
  Result<scenario::Scenario> script = scenario::Scenario{.terrain = {.builtin = "valley"}};
  if (!request.scenario.empty()) script = scenario::read_scenario(request.scenario);
  if (script) script->terrain = chosen_terrain(script->terrain, request.terrain, request.options);
  return script;
}

std::string title_of(const ViewRequest& request, const scenario::TerrainSource& terrain) {
  if (!request.scenario.empty()) return request.scenario.filename().string();
  return terrain.files.empty() ? terrain.builtin : terrain.files[0].filename().string();
}

Status serve_until_stopped(const ViewRequest& request, const scenario::Scenario& script,
                           std::unique_ptr<viewer::WebServer> opened) {
  viewer::ViewerSettings settings{.title = title_of(request, script.terrain),
                                  .scenario = script,
                                  .store = request.store,
                                  .save_folder = request.save_folder,
                                  .stall_time = request.stall_time,
                                  .log = Log(&print_line)};
  const Transport* transport = nullptr;
  if (request.transport.given()) {
    Result<std::unique_ptr<Transport>> joined = open_transport(request.transport, script.dis);
    if (!joined) return joined.status();
    transport = joined->get();
    settings.stealth = std::make_unique<Watcher>(*std::move(joined));
    fmt::print(stderr, "Watching {}\n", transport->place());
  }
  const Result<std::unique_ptr<viewer::Viewer>> world = viewer::Viewer::start(std::move(settings));
  if (!world) return world.status();
  const std::unique_ptr<viewer::WebServer> server = std::move(opened);  // So that it ends before the world.
  catch_stop_signals();
  server->start(**world);
  fmt::print("viewing at http://127.0.0.1:{}/\n", server->port());
  std::fflush(stdout);
  while (!asked_to_stop()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  server->stop();
  Status stopped = (*world)->stop();
  if (transport) warn(transport->troubles());
  return stopped;
}

}  // namespace

Status view(const ViewRequest& request) {
  const Result<scenario::Scenario> script = script_of(request);
  if (!script) return script.status();
  // The port comes first, for terrain may take long to load.
  Result<std::unique_ptr<viewer::WebServer>> server = viewer::WebServer::open(
      {.port = request.port, .assets = request.assets, .stall_time = request.stall_time});
  if (!server) return server.status();
  Status status = serve_until_stopped(request, *script, *std::move(server));
  if (!status || request.store.empty()) return status;
  // With this, `dtcsim replay` needs only the store.
  Result<sqlite::Store> store = sqlite::Store::open(request.store, {.journal = true});
  status = store ? note_scenario(*store, request.scenario, script->terrain) : store.status();
  if (status) fmt::print(stderr, "Saved to {}\n", request.store.string());
  return status;
}

}  // namespace dtc::cli
