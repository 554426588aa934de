#include "federate.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

dtc::Settings federation_settings() {
  dtc::Settings settings{.terrain_name = "range-7", .strata = {{"dry-sand"}}};
  settings.network.message_size = rti::max_payload;
  settings.network.zone_cells = 2;
  return settings;
}

namespace {

/// Zone zero is in the middle of a dimension, and those beyond its ends share the last place.
rti::Range zones(double first, double last) {
  const auto place = [](double zone) {
    return static_cast<unsigned>(std::clamp(zone + rti::upper_bound / 2.0, 0.0, rti::upper_bound - 1.0));
  };
  return {place(first), place(last) + 1};
}

/// The zones of the posts around a stretch in metres.
rti::Range zones_between(double low, double high) {
  const dtc::Settings settings = federation_settings();
  const double posts = settings.grid.cell_posts * settings.network.zone_cells;
  return zones(std::floor(std::floor(low / settings.grid.spacing) / posts),
               std::floor(std::ceil(high / settings.grid.spacing) / posts));
}

/// Readers may share a place: a core ignores what is meant for another.
rti::Range reader(std::uint64_t writer) {
  const auto place = static_cast<unsigned>(writer % rti::upper_bound);
  return {place, place + 1};
}

}  // namespace

dtc::Status Federate::join(const dtc::Box2& area) {
  federation_.subscribe_with_region(*this, {.east = zones_between(area.min.x, area.max.x),
                                            .north = zones_between(area.min.y, area.max.y),
                                            .reader = reader(core_.statistics().writer)});
  if (dtc::Status status = core_.set_interest({.region = area}); !status) return status;
  const dtc::Clock clock([this](double& seconds) { seconds = federation_.time(); });
  if (dtc::Status status = core_.set_command(clock); !status) return status;
  return core_.set_command(dtc::Send(&Federate::send, this));
}

Federate::~Federate() {
  federation_.resign(*this);
  (void)core_.set_command(dtc::Send());
  (void)core_.set_command(dtc::Clock());
}

void Federate::send(std::span<const std::byte> message, const dtc::Address& address) {
  rti::Region region;
  if (address.to != 0) {
    region.reader = reader(address.to);
  } else if (address.zone) {
    region.east = zones(address.zone->x, address.zone->x);
    region.north = zones(address.zone->y, address.zone->y);
  }
  federation_.send_with_region(*this, message, region);
}

void Federate::receive_interaction(std::span<const std::byte> payload) {
  const dtc::Status status = core_.receive(payload);
  if (!status) std::printf("refused: %s\n", status.error().message.c_str());
}
