#include "adapters/cli/options.hpp"

#include <algorithm>
#include <memory>

#include "adapters/cli/live/control.hpp"

namespace dtc::cli {
namespace {

constexpr const char* live_group = "Live exercise";

double to_seconds(std::string_view text) {
  const std::optional<double> seconds = to_number(text);
  if (seconds && *seconds >= 0) return *seconds;
  throw std::invalid_argument("expected a number of seconds, or inf");
}

CLI::Option* add_nats_options(CLI::App& command, NatsRequest& request) {
  CLI::Option* nats = command.add_option("--nats", request.servers, "A NATS server; repeat it for a cluster");
  nats->allow_extra_args(false)->type_name("URL")->group(live_group);
  const auto add = [&](const char* name, const char* kind, auto& value, const char* help) {
    command.add_option(name, value, help)
        ->type_name(kind)
        ->capture_default_str()
        ->needs(nats)
        ->group(live_group);
  };
  add("--nats-exercise", "NAME", request.exercise, "Names the subjects and the bucket");
  add("--nats-credentials", "FILE", request.credentials, "A user's JWT and seed");
  add("--nats-replicas", "N", request.replicas, "Of a new bucket; 3 outlive the loss of a server");
  add("--zone-cells", "N", request.zone_cells, "As the exercise's other hosts have it");
  return nats;
}

CLI::Option* add_dis_options(CLI::App& command, DisRequest& request) {
  CLI::Option* dis =
      add_option(command, "--dis", "[IPV4:]PORT|scenario", request.listen, to_text,
                 "Carry the ground in DIS Data PDUs: our address, a group or a broadcast address");
  for (CLI::Option* option : {
           command.add_option("--dis-send-to", request.send_to, "Who gets our PDUs; repeat it for each")
               ->allow_extra_args(false)
               ->type_name("[IPV4:]PORT"),
           command.add_flag("--dis-broadcast", request.broadcast,
                            "Allow a broadcast address, and share the port"),
           command.add_option("--dis-interface", request.interface_address, "Our address, for a group")
               ->type_name("IPV4"),
           command.add_option("--dis-ttl", request.ttl, "0 stays on this machine, 1 on its network")
               ->type_name("N"),
           command.add_option("--dis-exercise", request.exercise, "The scenario's dis.exercise, or 1")
               ->type_name("N"),
       }) {
    option->needs(dis)->group(live_group);
  }
  return dis->group(live_group);
}

void add_transport_options(CLI::App& command, TransportRequest& request) {
  CLI::Option* udp = command.add_option("--udp", request.peers, "A server or peer; repeat it for each");
  udp->allow_extra_args(false)->type_name("[HOST:]PORT");
  CLI::Option* listen = add_option(command, "--listen", "[HOST:]PORT", request.listen, to_text,
                                   "Our own address, for peers that list it");
  CLI::Option* serve = add_option(command, "--udp-serve", "[HOST:]PORT", request.serve, to_text,
                                  "Listen, and take in whoever calls; the host is 127.0.0.1 unless given");
  CLI::Option* group = add_option(command, "--multicast", "GROUP:PORT", request.multicast.group, to_text,
                                  "Such as " + udp::Multicast{}.group);
  listen->needs(udp)->excludes(serve);
  group->excludes(udp)->excludes(serve);
  for (CLI::Option* option : {
           udp,
           listen,
           serve,
           group,
           command
               .add_option("--interface", request.multicast.interface_address, "Our address, for multicast")
               ->type_name("IPV4")
               ->capture_default_str()
               ->needs(group),
           command.add_option("--ttl", request.multicast.ttl, "0 stays on this machine, 1 on its network")
               ->capture_default_str()
               ->needs(group),
           add_option(command, "--key-file", "FILE", request.key_file, to_text,
                      "64 hexadecimal digits, which authenticate each datagram"),
       }) {
    option->group(live_group);
  }
  CLI::Option* nats = add_nats_options(command, request.nats);
  CLI::Option* dis = add_dis_options(command, request.dis)->excludes(nats);
  for (const char* other : {"--udp", "--udp-serve", "--multicast", "--key-file"}) {
    nats->excludes(other);
    dis->excludes(other);
  }
}

void need_transport(const TransportRequest& request, const std::string& what) {
  if (!request.given())
    throw CLI::ValidationError(what + " needs --udp, --udp-serve, --multicast, --nats or --dis");
}

void add_exercise_options(CLI::App& command, ControlRequest& request) {
  command.add_option("SCENARIO", request.scenario, "The exercise's, for its terrain, grid and soils")
      ->type_name("FILE");
  CLI::Option* terrain =
      command.add_option("--terrain", request.terrain, "As the exercise's runs were given");
  terrain->allow_extra_args(false)->type_name("FILE");
  command.add_option("--terrain-name", request.terrain_name, "What other hosts call their terrain")
      ->type_name("NAME")
      ->excludes(terrain);
  command.add_option("--spacing", request.spacing, "Between posts; the scenario's, or 0.1")->type_name("M");
  command.add_option("--cell-posts", request.cell_posts, "Along a cell; the scenario's, or 128")
      ->type_name("N");
  command.add_option("--exercise", request.exercise, "Its number; the scenario's, or 1")->type_name("N");
  add_option(command, "--wait", "S", request.wait, to_seconds,
             "The longest wait for the peers: 60, or 5 for status");
  add_transport_options(command, request.transport);
  add_terrain_options(command, request.options);
}

void add_checkpoint_options(CLI::App& command, ControlRequest& request) {
  command.add_option("NAME", request.checkpoint, "The checkpoint, which is the file NAME.dtc")->required();
  command.add_option("--folder", request.folder, "Where checkpoints are")
      ->type_name("DIR")
      ->capture_default_str();
}

}  // namespace

void add_live_options(CLI::App& command, TransportRequest& request) {
  add_transport_options(command, request);
  command.parse_complete_callback([&command, &request] {
    for (const CLI::Option* option : command.parse_order()) {
      if (option->get_group() == live_group) need_transport(request, option->get_name());
    }
  });
}

void add_join_options(CLI::App& command, JoinRequest& request) {
  add_live_options(command, request.transport);
  for (CLI::Option* option : {
           command.add_option("--peer", request.peer, "Play the actors of this peer; 0 by default")
               ->type_name("N"),
           command.add_option("--name", request.name, "What the others call us")->type_name("NAME"),
           add_option(command, "--stay", "S", request.stay, to_seconds,
                      "Stay so long after the scenario's end; inf stays until Ctrl-C"),
           add_option(command, "--wait", "S", request.wait, to_seconds,
                      "Then wait at most so long for the peers to agree; 10 by default"),
       }) {
    option->group(live_group);
  }
}

void add_exercise(CLI::App& app, std::function<Status()>& chosen) {
  CLI::App& parent = *app.add_subcommand("exercise", "Watch or control a live exercise");
  parent.require_subcommand(1);
  const auto request = std::make_shared<ControlRequest>();
  const auto add = [&](const std::string& name, const std::string& help,
                       Status (*work)(const ControlRequest&)) {
    return parent.add_subcommand(name, help)->callback([&chosen, request, name, work] {
      need_transport(request->transport, name);
      if (request->scenario.empty() && request->terrain.empty() && !request->terrain_name)
        throw CLI::ValidationError(name + " needs a SCENARIO, --terrain or --terrain-name");
      chosen = [request, work] { return work(*request); };
    });
  };
  CLI::App* status = add("status", "List the peers, with their lag and agreement", exercise_status);
  CLI::App* checkpoint = add("checkpoint", "Save the ground under a name", exercise_checkpoint);
  CLI::App* restore = add("restore", "Take every peer back to a checkpoint", exercise_restore);
  CLI::App* reset = add("reset", "Take every peer back to undisturbed ground", exercise_reset);
  status->add_flag("--json", request->json, "Print one JSON object");
  for (CLI::App* command : {checkpoint, restore}) add_checkpoint_options(*command, *request);
  checkpoint->add_flag("--replace", request->replace, "Replace a checkpoint of that name");
  add_option(*reset, "--area", "W,S,E,N", request->area, to_area, "Only this, in metres from the origin");
  for (CLI::App* command : {status, checkpoint, restore, reset}) add_exercise_options(*command, *request);
}

}  // namespace dtc::cli
