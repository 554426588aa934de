#include "capi/commands.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

dtc_peer lend_peer(const Peer& peer) {
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  const auto& [writer, name, role, agreement, refusal, silence, lag, clock_offset, messages_lost] = peer;
  return {sizeof(dtc_peer),
          writer,
          name.c_str(),
          name.size(),
          static_cast<uint32_t>(role),
          static_cast<uint32_t>(agreement),
          refusal.c_str(),
          silence,
          lag.value_or(unknown),
          clock_offset.value_or(unknown),
          messages_lost};
}

}  // namespace

dtc_status dtc_set_send(dtc_core* core, dtc_send_fn command, void* context) {
  return set_command<Send>(core, command, context,
                           [](auto host, std::span<const std::byte> message, const Address& address) {
                             const auto& [to, zone] = address;
                             const dtc_address c{sizeof c, to, to_c(zone.value_or(Zone{})), zone.has_value()};
                             return host(message.data(), message.size(), &c);
                           });
}

dtc_status dtc_set_receive(dtc_core* core, dtc_receive_fn command, void* context) {
  return set_command<Receive>(core, command, context, [](auto host, std::vector<std::byte>& message) {
    message.clear();
    return host(as_list(message));
  });
}

dtc_status dtc_set_clock(dtc_core* core, dtc_clock_fn command, void* context) {
  return set_command<Clock>(core, command, context, [](auto host, double& time) { return host(&time); });
}

dtc_status dtc_set_check_reports(dtc_core* core, dtc_check_reports_fn command, void* context,
                                 size_t report_size) {
  return with_core(core, [&](Core& own) {
    const Rows<RutReport> rows(command != nullptr, report_size, "report");
    return own.set_command(
        command_of<CheckReports>(command, context, [rows](auto host, std::span<RutReport> reports) {
          return rows.adjust(reports, [&](dtc_rut_report* first) { return host(first, reports.size()); });
        }));
  });
}

dtc_status dtc_receive(dtc_core* core, const void* message, size_t size) {
  return with_core(core, [&](Core& own) { return own.receive(bytes_of(message, size, "message")); });
}

dtc_status dtc_flush(dtc_core* core) {
  return with_core(core, [](Core& own) { return own.flush(); });
}

dtc_status dtc_set_interest(dtc_core* core, const dtc_interest* interest) {
  return with_core(core, [&](Core& own) { return own.set_interest(read<Interest>(interest, "interest")); });
}

dtc_status dtc_peers(const dtc_core* core, dtc_peer_fn take, void* context) {
  return with_core(core, [&](const Core& own) -> Status {
    const Host host{not_null(take, "take"), context};
    for (const Peer& peer : own.peers()) {
      const dtc_peer c = lend_peer(peer);
      if (Status status = host(&c); !status) return status;
    }
    return {};
  });
}

dtc_status dtc_reset(dtc_core* core) {
  return with_core(core, [](Core& own) { return own.reset(); });
}

dtc_status dtc_reset_area(dtc_core* core, dtc_box2 area) {
  return with_core(core, [&](Core& own) { return own.reset(to_own<Box2>(area)); });
}
