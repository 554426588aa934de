#pragma once

#include "adapters/proxy/client/blender.hpp"
#include "adapters/proxy/client/forecaster.hpp"
#include "adapters/proxy/client/ledger.hpp"
#include "adapters/proxy/client/mirror.hpp"
#include "adapters/proxy/client/predictor.hpp"
#include "adapters/proxy/client/remote_views.hpp"
#include "dtc/local/snow_book.hpp"
#include "dtc/local/wrecker.hpp"
#include "services/base/random_number.hpp"
#include "services/distribution/distribution.hpp"

namespace dtc::proxy {

/// What a host keeps of its remote core. It is enough to go on without a server, and to set up the next.
struct Holdings {
  Settings settings;
  ConnectionSettings client;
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
  RemoteViews views{mirror.ground(), client};
  Followers followers;
  FeatureBook book{mirror.records(), followers, std::bind_front(&Holdings::now, this),
                   settings.network.role == NetworkRole::client};
  SnowBook snow{mirror.records(),
                mirror.ground(),
                book,
                followers,
                std::bind_front(&Holdings::now, this),
                settings.network.role == NetworkRole::client};
  Wrecker wrecker{book};

  // As of the last reply.
  Statistics statistics;
  Shared<std::vector<Peer>> peers;

  Result<Stamp> now() const {
    const Result<std::uint64_t> time = read_time(commands.get<Clock>());
    if (!time) return time.error();
    return Stamp{*time, mirror.writer()};
  }
  Answer respond(Question& question) const { return answer(question, commands, soils.all(), usual); }
};

}  // namespace dtc::proxy
