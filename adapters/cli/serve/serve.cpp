#include <fmt/format.h>

#include <thread>

#include <dtc/proxy/server.hpp>
#include <dtc/sqlite/store.hpp>

#include "adapters/cli/inputs.hpp"
#include "adapters/cli/live/stop_signals.hpp"
#include "adapters/cli/serve/remote.hpp"
#include "services/base/text.hpp"

namespace dtc::cli {
namespace {

Status keep_in_store(const ServeRequest& request, proxy::ServerSettings& settings) {
  if (!request.store) return {};
  const Result<sqlite::Store> opened = sqlite::Store::open(*request.store, {.journal = request.journal});
  if (!opened) return opened.status();
  settings.open_ground = proxy::OpenGround([store = *opened](const Settings& /*first*/, Core& core) mutable {
    const Status attached = store.attach(core);
    return attached ? store.resume(core) : attached;
  });
  settings.commit =
      proxy::Commit([store = *opened](const Settings& /*first*/) mutable { return store.sync(); });
  return {};
}

/// Has the server's ground start as a scenario's ends, under whatever a store holds of later changes.
Status start_from_scenario(const ServeRequest& request, proxy::ServerSettings& settings) {
  if (!request.scenario) return {};
  Result<scenario::Scenario> script = scenario::read_scenario(*request.scenario);
  if (!script) return script.status();
  const auto exercise = prepare(*std::move(script), {}, {});
  if (!exercise) return exercise.status();
  if (Status played = (*exercise)->play(); !played) return played;
  std::vector<std::vector<std::byte>> entries;
  Core& played = (*exercise)->cores()[0];
  Status status = played.set_command(Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) entries.emplace_back(entry.data.begin(), entry.data.end());
  }));
  if (status) status = played.save();
  settings.open_ground =
      proxy::OpenGround([entries = std::move(entries),
                         name = fmt::format("{}, with the terrain_name '{}'", request.scenario->string(),
                                            (*exercise)->terrain().name),
                         from_store = settings.open_ground](const Settings& first, Core& core) -> Status {
        for (const std::vector<std::byte>& entry : entries) {
          if (const Status loaded = core.load(entry, Loading::merge); !loaded)
            return fail(ErrorCode::foreign_message,
                        {"the server's ground is that of ", name, ", and ", loaded.error().message});
        }
        return from_store(first, core);
      });
  return status;
}

/// A host's words cannot move the cursor, or pass for a line of ours.
void print_line(Severity /*severity*/, std::string_view text) {
  std::string line(text.substr(0, 1000));
  std::ranges::replace_if(line, [](char c) { return (c >= 0 && c < ' ') || c == '\x7f'; }, '?');
  fmt::print(stderr, "{}\n", line);
}

}  // namespace

Status serve(const ServeRequest& request) {
  proxy::ServerSettings settings;
  settings.address = request.address.value_or(settings.address);
  if (request.port) settings.address = fmt::format("127.0.0.1:{}", *request.port);
  settings.max_hosts = request.max_hosts.value_or(settings.max_hosts);
  settings.max_message_rate = request.max_message_rate.value_or(settings.max_message_rate);
  settings.max_byte_rate = request.max_byte_rate.value_or(settings.max_byte_rate);
  settings.log = Log(&print_line);
  Status status =
      first_failure({read_credential(settings.token, request.token_file, "a token", "text"),
                     read_credential(settings.certificate, request.certificate_file, "a certificate", "PEM"),
                     read_credential(settings.private_key, request.key_file, "a private key", "PEM")});
  if (status) status = keep_in_store(request, settings);
  if (status) status = start_from_scenario(request, settings);
  if (!status) return status;
  catch_stop_signals();
  Result<proxy::Server> server = proxy::Server::start(settings);
  if (!server) return server.status();
  fmt::print(stderr, "listening on {}\n", server->address());
  while (!asked_to_stop()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  return server->stop();
}

}  // namespace dtc::cli
