// The gateway of dis.h.

#include "adapters/dis/c/handle.hpp"
#include "capi/commands.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

/// Where a gateway's datagrams come from, after those that it is fed, and where its own go.
struct Ends {
  Receive receive;
  Send send;
};

dtc_status create(dtc_core* core, const dtc_dis_settings* settings, dtc_dis** gateway, const auto& open) {
  return guarded([&]() -> Status {
    dtc_dis*& handle = cleared(gateway, "gateway");
    auto made = std::make_unique<dtc_dis>(dtc_dis{not_null(core, "core")->core.borrow()});
    dis::GatewaySettings own = dis::read_settings(settings);
    const Result<Ends> ends = open(*made, own);
    if (!ends) return ends.status();
    const Receive receive([fed = &made->fed, next = ends->receive](std::vector<std::byte>& datagram) {
      fed->pop(datagram);
      return datagram.empty() ? next(datagram) : Status{};
    });
    Result<dis::Gateway> started = dis::Gateway::create(made->core, own, receive, ends->send);
    if (!started) return started.status();
    made->sends_ground = own.carry_ground && ends->send;
    made->own = std::make_unique<dis::Gateway>(*std::move(started));
    handle = made.release();
    return {};
  });
}

template <class Handle>
dtc_status with_gateway(Handle* handle, const auto& work) {
  return guarded([&] { return work(*not_null(handle, "gateway")); });
}

dtc_dis_counts counts_of(const dtc_dis& gateway) {
  // These stop compiling when there is a new count.
  const auto [pdus, entities, timed_out, without_gear, stale_states, craters, ditches, blasts, repeats,
              harmless, unknown_munitions, elsewhere, refused, messages, effects, grids, unknown_processes] =
      gateway.own->counts();
  const auto [datagrams, bundles, read, other_versions, other_exercises, unknown_pdus, wrong_lengths,
              bad_values, unknown_records] = pdus;
  return {sizeof(dtc_dis_counts),
          datagrams,
          bundles,
          read,
          other_versions,
          other_exercises,
          unknown_pdus,
          wrong_lengths,
          bad_values,
          unknown_records,
          entities,
          timed_out,
          without_gear,
          stale_states,
          craters,
          ditches,
          blasts,
          repeats,
          harmless,
          unknown_munitions,
          elsewhere,
          refused,
          messages,
          gateway.socket ? gateway.socket->counts().unsent : 0,
          effects,
          grids,
          unknown_processes};
}

dtc_dis_entity lend_entity(const dis::Entity& entity) {
  const auto& [id, type, force, marking, gear, size, position, orientation, modifiers] = entity;
  return {.size = sizeof(dtc_dis_entity),
          .site = id.simulator.site,
          .application = id.simulator.application,
          .number = id.number,
          .force = force,
          .type = {type.kind, type.domain, type.country, type.category, type.subcategory, type.specific,
                   type.extra},
          .marking = marking.c_str(),
          .gear = gear.c_str(),
          .hull = to_c(size),
          .position = to_c(position),
          .orientation = to_c(orientation),
          .modifiers = lend(std::span(modifiers)),
          .modifier_count = modifiers.size()};
}

}  // namespace

dtc_status dtc_dis_create(dtc_core* core, const dtc_dis_settings* settings, dtc_send_fn send, void* context,
                          dtc_dis** gateway) {
  return create(core, settings, gateway, [&](dtc_dis& /*made*/, dis::GatewaySettings& /*own*/) {
    const auto pass = [](auto host, std::span<const std::byte> datagram, const Address& /*address*/) {
      const dtc_address all{sizeof all};
      return host(datagram.data(), datagram.size(), &all);
    };
    return Ends{{}, command_of<Send>(send, context, pass)};
  });
}

dtc_status dtc_dis_open_socket(dtc_core* core, const dtc_dis_settings* settings, const dtc_dis_socket* socket,
                               dtc_dis** gateway) {
  return create(core, settings, gateway, [&](dtc_dis& made, dis::GatewaySettings& /*own*/) -> Result<Ends> {
    const Result<dis::Socket> opened = dis::Socket::open(dis::read_socket(socket));
    if (!opened) return opened.error();
    made.socket = *opened;
    made.address = opened->address();
    return Ends{opened->receive(), opened->send()};
  });
}

dtc_status dtc_dis_open_capture(dtc_core* core, const dtc_dis_settings* settings, const char* path,
                                uint32_t port, dtc_dis** gateway) {
  return create(core, settings, gateway, [&](dtc_dis& made, dis::GatewaySettings& own) -> Result<Ends> {
    const Result<dis::Capture> opened =
        dis::Capture::open(not_null(path, "path"), to_own<std::uint16_t>(port, "port"));
    if (!opened) return opened.error();
    made.capture = *opened;
    // Whatever moment a recorded Start or Stop names has passed, on any day that it is replayed.
    if (!own.clock) own.clock = Clock([](double& now) { now = infinity; });
    return Ends{opened->receive()};
  });
}

void dtc_dis_destroy(dtc_dis* gateway) {
  // The command holds the socket, or the host's context.
  if (gateway && gateway->sends_ground) guarded([&] { return gateway->core.set_command(Send()); });
  delete gateway;
}

dtc_status dtc_dis_feed(dtc_dis* gateway, const void* datagram, size_t size) {
  return with_gateway(gateway, [&](dtc_dis& it) -> Status {
    if (it.fed.push(bytes_of(datagram, size, "datagram"))) return {};
    return fail(ErrorCode::limit_exceeded,
                {"only ", dis::DatagramQueue::max_bytes, " bytes of datagrams may wait for dtc_dis_update"});
  });
}

dtc_status dtc_dis_update(dtc_dis* gateway, double step) {
  return with_gateway(gateway, [&](dtc_dis& it) {
    if (it.capture && step >= 0 && step <= dis::max_step) it.capture->advance_to(it.time += step);
    return it.own->update(step);
  });
}

dtc_status dtc_dis_resign(dtc_dis* gateway) {
  return with_gateway(gateway, [](dtc_dis& it) { it.own->resign(); });
}

dtc_status dtc_dis_get_state(const dtc_dis* gateway, dtc_dis_state* state, size_t size) {
  return with_gateway(gateway, [&](const dtc_dis& it) {
    Room(state, size, "state")
        .fill({.address = it.address.c_str(),
               .computes = it.own->computes(),
               .frozen = it.own->frozen(),
               .ended = it.capture && it.capture->ended()});
  });
}

dtc_status dtc_dis_get_counts(const dtc_dis* gateway, dtc_dis_counts* counts, size_t size) {
  return with_gateway(gateway, [&](const dtc_dis& it) { Room(counts, size, "counts").fill(counts_of(it)); });
}

dtc_status dtc_dis_entities(const dtc_dis* gateway, dtc_dis_entity_fn take, void* context) {
  return with_gateway(gateway, [&](const dtc_dis& it) -> Status {
    const Host host{not_null(take, "take"), context};
    for (const dis::Entity& entity : it.own->entities()) {
      const dtc_dis_entity c = lend_entity(entity);
      if (Status status = host(&c); !status) return status;
    }
    return {};
  });
}
