#include <fmt/format.h>

#include <dtc/nats/link.hpp>

#include "adapters/cli/live/transport.hpp"

namespace dtc::cli {
namespace {

constexpr double sync_time = 30;  // s

class NatsTransport final : public Transport {
 public:
  explicit NatsTransport(NatsRequest request) : request_(std::move(request)) {}

  void adjust(NetworkSettings& settings) const override { settings.zone_cells = request_.zone_cells; }

  Status attach(Core& core, const Settings& settings, const Save& also_save) override {
    nats::LinkSettings options{
        .servers = request_.servers, .exercise = request_.exercise, .also_save = also_save};
    options.replicas = request_.replicas;
    options.security.credentials_file = request_.credentials;
    Result<nats::Link> link = nats::Link::open(core, settings, options);
    if (!link) return link.status();
    link_ = *std::move(link);
    return {};
  }

  Status poll() override { return link_->poll(); }
  Status sync() override { return link_->sync(sync_time); }
  /// Not the URL, which may hold a password.
  std::string place() const override { return fmt::format("NATS, as '{}'", request_.exercise); }

  std::vector<std::string> troubles() const override {
    const std::string trouble = link_->progress().trouble;
    return trouble.empty() ? std::vector<std::string>{} : std::vector{"NATS: " + trouble};
  }

 private:
  NatsRequest request_;
  std::optional<nats::Link> link_;
};

}  // namespace

std::unique_ptr<Transport> nats_transport(const NatsRequest& request) {
  return std::make_unique<NatsTransport>(request);
}

}  // namespace dtc::cli
