#pragma once

#include "adapters/proxy/client/blender.hpp"
#include "adapters/proxy/client/forecaster.hpp"
#include "adapters/proxy/client/ledger.hpp"
#include "adapters/proxy/client/mirror.hpp"
#include "adapters/proxy/client/predictor.hpp"
#include "adapters/proxy/client/remote_views.hpp"

namespace dtc::proxy {

/// What a host keeps of its remote core. It is enough to go on without a server, and to set up the next.
struct Holdings {
  Settings settings;
  ClientSettings client;
  SoilTable soils;
  SoilProfile usual;

  std::uint64_t key = random_number();
  CoreCommands commands;
  std::optional<Interest> interest;
  Forecaster forecaster;
  Mirror mirror{settings, soils, usual};
  Predictor predictor{mirror.ground(), settings};
  Blender blender{client.blend_time};
  Ledger ledger;
  RemoteViews views{settings.grid, client};

  // As of the last reply.
  Statistics statistics;
  Shared<std::vector<Peer>> peers;

  Answer respond(Question& question) const { return answer(question, commands, soils.all(), usual); }
};

}  // namespace dtc::proxy
