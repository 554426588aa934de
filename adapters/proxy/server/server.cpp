#include <grpcpp/grpcpp.h>

#include <thread>

#include "adapters/proxy/endpoint.hpp"
#include "adapters/proxy/server/lodge.hpp"
#include "proto/proxy.grpc.pb.h"
#include "services/base/guard.hpp"

namespace dtc::proxy {
namespace {

using Wire = grpc::ServerReaderWriter<wire::Parcel, wire::Parcel>;

constexpr std::chrono::milliseconds tick{10};
/// A host that has not answered a ping in so many ms has vanished.
constexpr int keepalive = 10'000;

class GrpcStream final : public Stream {
 public:
  GrpcStream(grpc::ServerContext& context, Wire& wire) : context_(context), wire_(wire) {}

  bool read(std::string& bytes) override {
    wire::Parcel parcel;
    if (!wire_.Read(&parcel)) return false;
    bytes = std::move(*parcel.mutable_body());
    return true;
  }
  bool write(std::string bytes) override {
    wire::Parcel parcel;
    parcel.set_body(std::move(bytes));
    return wire_.Write(parcel);
  }
  void cancel() override { context_.TryCancel(); }
  std::string peer() const override { return context_.peer(); }

 private:
  grpc::ServerContext& context_;
  Wire& wire_;
};

/// Takes as long wherever they differ.
bool same_secret(std::string_view given, std::string_view secret) {
  std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i)
    difference |= static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  return difference == 0;
}

Result<Endpoint> checked_endpoint(const ServerSettings& settings) {
  Result<Endpoint> endpoint = parse_endpoint(settings.address);
  const Status valid =
      first_failure({endpoint.status(), settings.token.empty() ? Status{} : validate_token(settings.token),
                     check_range("max_hosts", static_cast<double>(settings.max_hosts), 1, 10'000),
                     check_range("max_message_rate", settings.max_message_rate, 1, infinity),
                     check_range("max_byte_rate", settings.max_byte_rate, 1e6, infinity)});
  if (!valid) return valid.error();
  if (settings.certificate.empty() != settings.private_key.empty())
    return fail(ErrorCode::invalid_argument, {"TLS needs both a certificate and its private key"});
  if (!endpoint->is_loopback() && (settings.certificate.empty() || settings.token.empty())) {
    return fail(ErrorCode::invalid_argument,
                {settings.address,
                 " is not loopback, so the server needs a token, and a certificate and a "
                 "private key for TLS"});
  }
  if (endpoint->host == "localhost") endpoint->host = "127.0.0.1";
  return endpoint;
}

std::shared_ptr<grpc::ServerCredentials> credentials(const ServerSettings& settings) {
  if (settings.certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({settings.private_key, settings.certificate});
  return grpc::SslServerCredentials(options);
}

}  // namespace

class Server::Running final : public wire::Proxy::Service {
 public:
  explicit Running(const ServerSettings& settings)
      : lodge_(settings), authorization_(settings.token.empty() ? "" : "Bearer " + settings.token) {}
  ~Running() override { static_cast<void>(stop()); }

  Status listen(const ServerSettings& settings, Endpoint endpoint) {
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(endpoint.text(), credentials(settings), &port);
    builder.RegisterService(this);
    builder.SetMaxReceiveMessageSize(max_request_size);
    // Or a second server would share the port in silence, with a ground of its own.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, keepalive);
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, keepalive);
    builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, keepalive);
    grpc::ResourceQuota quota;
    quota.SetMaxThreads(static_cast<int>(16 + settings.max_hosts * (1 + max_host_views)));
    builder.SetResourceQuota(quota);
    server_ = builder.BuildAndStart();
    if (!server_ || port == 0) {
      return fail(
          ErrorCode::invalid_argument,
          {"cannot listen on ", settings.address, ": it is taken, or not this machine's",
           settings.certificate.empty() ? "" : "; or the certificate and its key are not a pair in PEM"});
    }
    endpoint.port = static_cast<std::uint16_t>(port);
    address_ = endpoint.text();
    clock_ = std::thread([this] { keep_time(); });
    return {};
  }

  const std::string& address() const { return address_; }

  Status stop() {
    lodge_.give_notice();
    if (server_) std::exchange(server_, nullptr)->Shutdown(std::chrono::system_clock::now());
    stopping_ = true;
    if (clock_.joinable()) clock_.join();
    return guarded([&] { return lodge_.close(); });
  }

  grpc::Status Talk(grpc::ServerContext* context, Wire* wire) override {
    if (!is_authorized(*context)) {
      lodge_.log(Severity::warning, {"refused ", context->peer(), ": its token is wrong or missing"});
      return {grpc::StatusCode::UNAUTHENTICATED, "the token is wrong or missing"};
    }
    GrpcStream stream(*context, *wire);
    const Status status = guarded([&] { return lodge_.serve(stream); });
    if (status) return grpc::Status::OK;
    return {grpc::StatusCode::INVALID_ARGUMENT, status.error().message};
  }

 private:
  bool is_authorized(const grpc::ServerContext& context) const {
    if (authorization_.empty()) return true;
    const auto given = context.client_metadata().find("authorization");
    return given != context.client_metadata().end() &&
           same_secret({given->second.data(), given->second.size()}, authorization_);
  }

  void keep_time() {
    for (auto last = std::chrono::steady_clock::now(); !stopping_;) {
      std::this_thread::sleep_for(tick);
      const auto now = std::chrono::steady_clock::now();
      lodge_.advance(std::min(std::chrono::duration<double>(now - std::exchange(last, now)).count(), 60.0));
    }
  }

  Lodge lodge_;
  std::string authorization_;
  std::string address_;
  std::unique_ptr<grpc::Server> server_;
  std::atomic<bool> stopping_ = false;
  std::thread clock_;
};

Result<Server> Server::start(const ServerSettings& settings) {
  return guarded([&]() -> Result<Server> {
    const Result<Endpoint> endpoint = checked_endpoint(settings);
    if (!endpoint) return endpoint.error();
    auto running = std::make_unique<Running>(settings);
    if (Status status = running->listen(settings, *endpoint); !status) return status.error();
    return Server(std::move(running));
  });
}

Server::Server(std::unique_ptr<Running> running) : running_(std::move(running)) {}
Server::Server(Server&& other) noexcept = default;
Server& Server::operator=(Server&& other) noexcept = default;
Server::~Server() = default;

std::string Server::address() const {
  return running_ ? running_->address() : "";
}

Status Server::stop() {
  return running_ ? running_->stop() : Status{};
}

}  // namespace dtc::proxy
