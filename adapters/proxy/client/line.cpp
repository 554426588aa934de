#include "adapters/proxy/client/line.hpp"

#include <grpcpp/grpcpp.h>

#include <condition_variable>
#include <deque>
#include <thread>

#include "adapters/proxy/endpoint.hpp"
#include "proto/proxy.grpc.pb.h"
#include "services/base/guard.hpp"

namespace dtc::proxy {
namespace {

using Wire = grpc::ClientReaderWriter<wire::Parcel, wire::Parcel>;

constexpr std::size_t max_posts_waiting = 1'000'000;

std::shared_ptr<grpc::ChannelCredentials> credentials_for(const ConnectionSettings& settings) {
  if (settings.trusted_certificates.empty() && parse_endpoint(settings.address)->is_loopback())
    return grpc::InsecureChannelCredentials();
  return grpc::SslCredentials({.pem_root_certs = settings.trusted_certificates});
}

std::shared_ptr<grpc::Channel> open_channel(const std::string& address,
                                            const std::shared_ptr<grpc::ChannelCredentials>& credentials) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(max_reply_size);
  // Only the address decides where frames go: not the environment, nor a record in the DNS.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  // Or a new attempt would inherit the last one's socket, or its back-off.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return grpc::CreateCustomChannel("dns:///" + address, credentials, arguments);
}

std::optional<Heard> opened(std::string_view bytes, std::size_t soil_count) {
  Heard heard;
  if (!decode(bytes, heard.message)) return std::nullopt;
  const auto* reply = std::get_if<Reply>(&heard.message);
  if (const News* news = reply ? &reply->news : std::get_if<News>(&heard.message)) {
    Result<std::vector<StampedPost>> posts = unpack(*news, soil_count);
    if (!posts) return std::nullopt;
    heard.posts = *std::move(posts);
  }
  return heard;
}

Error explained(const grpc::Status& status, const std::string& address, bool has_spoken) {
  const std::string words = status.error_message().substr(0, 500);
  switch (status.error_code()) {
    case grpc::StatusCode::UNAUTHENTICATED:
      return fail(ErrorCode::invalid_argument, {"the server at ", address, " refused us: ", words});
    case grpc::StatusCode::UNIMPLEMENTED:
      return fail(ErrorCode::foreign_message, {"what answers at ", address, " is no server of DTC"});
    case grpc::StatusCode::INVALID_ARGUMENT:
    case grpc::StatusCode::RESOURCE_EXHAUSTED:
      return fail(ErrorCode::unreachable, {"the server at ", address, " broke off: ", words});
    default:
      if (has_spoken) return fail(ErrorCode::unreachable, {"the server at ", address, " has gone"});
      return fail(ErrorCode::unreachable, {"no server answers at ", address,
                                           ": is it running, and do both agree on TLS? (", words, ")"});
  }
}

}  // namespace

Moment after(double seconds) {
  if (seconds > 1e8) return at_length;
  return std::chrono::steady_clock::now() +
         std::chrono::duration_cast<Moment::duration>(std::chrono::duration<double>(seconds));
}

Status validate(const ConnectionSettings& settings) {
  if (!settings.trusted_certificates.empty() &&
      settings.trusted_certificates.find("-----BEGIN ") == std::string::npos)
    return fail(ErrorCode::invalid_argument, {"trusted_certificates must be the text of a PEM file"});
  return first_failure({parse_endpoint(settings.address).status(),
                        check_range("mode", static_cast<int>(settings.mode), 0, 1),
                        check_range("deadline", settings.deadline, 0.01, 3600),
                        check_range("blend_time", settings.blend_time, 0, 60),
                        settings.token.empty() ? Status{} : validate_token(settings.token)});
}

struct Connection::Channel {
  ConnectionSettings settings;
  std::size_t soil_count = 0;
  std::shared_ptr<grpc::ChannelCredentials> credentials = credentials_for(settings);
  std::once_flag opened;
  std::unique_ptr<wire::Proxy::Stub> stub;
};

Connection::Connection(const ConnectionSettings& settings, std::size_t soil_count)
    : channel_(new Channel{settings, soil_count}) {}
Connection::~Connection() = default;

void Connection::fail(Error cause) {
  const std::scoped_lock lock(mutex_);
  if (status_) status_ = std::move(cause);
}

Status Connection::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

Status Connection::report() {
  const std::scoped_lock lock(mutex_);
  return status_ || std::exchange(reported_, true) ? Status{} : status_;
}

class Line::Threads {
 public:
  explicit Threads(Connection::Channel& channel) : channel_(channel) {
    if (!channel.settings.token.empty())
      context_.AddMetadata("authorization", "Bearer " + channel.settings.token);
    reader_ = std::thread([this] { end_with(guarded([&] { return converse(); })); });
  }
  ~Threads() {
    context_.TryCancel();
    close();
    reader_.join();
  }

  void send(ToServer message) {
    std::unique_lock lock(mutex_);
    // The server's time runs from when it last spoke, or was given something to go on with.
    if (std::holds_alternative<Answer>(message) || owed_++ == 0)
      patience_ = after(channel_.settings.deadline);
    outgoing_.push_back(std::move(message));
    lock.unlock();
    to_write_.notify_one();
  }

  Result<std::optional<Heard>> receive(Moment until) {
    std::unique_lock lock(mutex_);
    while (incoming_.empty()) {
      if (!ending_) return ending_.error();
      const Moment now = std::chrono::steady_clock::now();
      if (owed_ > 0 && now >= patience_) {
        return fail(ErrorCode::unreachable,
                    {"the server at ", channel_.settings.address, " has not answered in ",
                     channel_.settings.deadline, " s, which is the deadline"});
      }
      if (now >= until) return std::optional<Heard>{};
      to_read_.wait_until(lock, std::min(until, owed_ > 0 ? patience_ : after(1)));
    }
    std::optional<Heard> message = std::move(incoming_.front());
    incoming_.pop_front();
    if (std::exchange(posts_waiting_, posts_waiting_ - message->posts.size()) >= max_posts_waiting) {
      patience_ = after(channel_.settings.deadline);
      to_take_.notify_one();
    }
    return message;
  }

  void finish() {
    close();
    std::unique_lock lock(mutex_);
    to_read_.wait_until(lock, Moment(patience_), [&] { return !ending_ || owed_ == 0; });
  }

 private:
  void close() {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    to_write_.notify_one();
    to_take_.notify_one();
  }

  /// It ends only in failure.
  Status converse() {
    std::call_once(channel_.opened, [&] {
      channel_.stub = wire::Proxy::NewStub(open_channel(channel_.settings.address, channel_.credentials));
    });
    const std::unique_ptr<Wire> wire = channel_.stub->Talk(&context_);
    Status written;
    std::thread writer([&] {
      written = guarded([&] { return write(*wire); });
      if (!written) context_.TryCancel();
    });
    const Status read_all = guarded([&] { return read(*wire); });
    if (!read_all) context_.TryCancel();
    close();
    writer.join();
    return first_failure(
        {read_all, written, explained(wire->Finish(), channel_.settings.address, has_spoken_)});
  }

  Status read(Wire& wire) {
    for (wire::Parcel parcel; wire.Read(&parcel); to_read_.notify_one()) {
      std::optional<Heard> heard = opened(parcel.body(), channel_.soil_count);
      if (!heard)
        return fail(ErrorCode::unreachable, {"the server at ", channel_.settings.address, " talks nonsense"});
      has_spoken_ = true;
      std::unique_lock lock(mutex_);
      // Unpacked, the ground that a new host catches up on would take ten times its memory.
      to_take_.wait(lock, [&] { return posts_waiting_ < max_posts_waiting || closing_; });
      posts_waiting_ += heard->posts.size();
      patience_ = after(channel_.settings.deadline);
      if (std::holds_alternative<Reply>(heard->message) && owed_ > 0) --owed_;
      incoming_.push_back(*std::move(heard));
    }
    return {};
  }

  Status write(Wire& wire) {
    for (wire::Parcel parcel;;) {
      std::unique_lock lock(mutex_);
      to_write_.wait(lock, [&] { return closing_ || !outgoing_.empty(); });
      if (outgoing_.empty()) break;
      const ToServer message = std::move(outgoing_.front());
      outgoing_.pop_front();
      lock.unlock();
      parcel.set_body(encode(message));
      if (!wire.Write(parcel)) return {};
    }
    wire.WritesDone();
    return {};
  }

  void end_with(Status cause) {
    const std::scoped_lock lock(mutex_);
    ending_ = std::move(cause);
    to_read_.notify_one();
  }

  Connection::Channel& channel_;
  grpc::ClientContext context_;
  bool has_spoken_ = false;

  std::mutex mutex_;
  std::condition_variable to_read_;
  std::condition_variable to_write_;
  std::condition_variable to_take_;
  std::deque<ToServer> outgoing_;
  std::deque<Heard> incoming_;
  std::size_t posts_waiting_ = 0;
  std::size_t owed_ = 0;
  Moment patience_;
  bool closing_ = false;
  Status ending_;
  std::thread reader_;
};

Line::Line(std::shared_ptr<Connection> connection)
    : connection_(std::move(connection)), threads_(std::make_unique<Threads>(*connection_->channel_)) {}
Line::~Line() = default;

void Line::send(ToServer message) {
  threads_->send(std::move(message));
}

std::optional<Heard> Line::receive(Moment until) {
  // What has arrived is of use even if another line has failed.
  Result<std::optional<Heard>> message = threads_->receive(connection_->status() ? until : at_once);
  if (message) return *std::move(message);
  connection_->fail(message.error());
  return std::nullopt;
}

void Line::finish() {
  if (connection_->status()) threads_->finish();
}

}  // namespace dtc::proxy
