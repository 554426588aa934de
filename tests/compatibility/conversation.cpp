#include "tests/compatibility/conversation.hpp"

#include <grpcpp/grpcpp.h>

#include <map>
#include <mutex>
#include <stdexcept>

#include "proto/proxy.grpc.pb.h"

namespace dtc::test {
namespace {

std::string text_of(const Packet& packet) {
  return {reinterpret_cast<const char*>(packet.bytes.data()), packet.bytes.size()};
}

Packet packet_of(int source, const wire::Parcel& parcel) {
  const auto bytes = std::as_bytes(std::span(parcel.body()));
  return {static_cast<std::uint8_t>(source), {bytes.begin(), bytes.end()}};
}

/// One stream to a server.
class Talk {
 public:
  explicit Talk(const std::string& server) {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    stub_ = wire::Proxy::NewStub(
        grpc::CreateCustomChannel(server, grpc::InsecureChannelCredentials(), arguments));
    context_.set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(5));
    stream_ = stub_->Talk(&context_);
  }
  Talk(const Talk&) = delete;
  Talk& operator=(const Talk&) = delete;
  ~Talk() {
    context_.TryCancel();
    stream_->Finish();
  }

  /// Sends a parcel, and appends it and all that comes until it is the host's turn again.
  void exchange(const Packet& said, Capture& capture) {
    wire::Parcel parcel;
    parcel.set_body(text_of(said));
    capture.push_back(said);
    stream_->Write(parcel);
    do {
      if (!stream_->Read(&parcel)) throw std::runtime_error("the server broke off");
      capture.push_back(packet_of(said.source + 1, parcel));
    } while (std::holds_alternative<proxy::News>(to_host(capture.back())));
  }

 private:
  std::unique_ptr<wire::Proxy::Stub> stub_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientReaderWriter<wire::Parcel, wire::Parcel>> stream_;
};

class Relay : public wire::Proxy::Service {
 public:
  Relay(std::string server, Capture& capture) : server_(std::move(server)), capture_(capture) {}

  grpc::Status Talk(grpc::ServerContext* /*context*/,
                    grpc::ServerReaderWriter<wire::Parcel, wire::Parcel>* stream) override {
    test::Talk talk(server_);
    const int source = 2 * streams_++;
    for (wire::Parcel parcel; stream->Read(&parcel);) {
      const std::scoped_lock lock(mutex_);
      const std::size_t said = capture_.size();
      talk.exchange(packet_of(source, parcel), capture_);
      for (const Packet& heard : std::span(capture_).subspan(said + 1)) {
        parcel.set_body(text_of(heard));
        stream->Write(parcel);
      }
    }
    return grpc::Status::OK;
  }

 private:
  std::string server_;
  std::atomic<int> streams_ = 0;
  std::mutex mutex_;
  Capture& capture_;
};

}  // namespace

proxy::ToHost to_host(const Packet& packet) {
  proxy::ToHost message;
  if (!proxy::decode(text_of(packet), message)) throw std::runtime_error("a server's parcel does not decode");
  return message;
}

Capture overhear(const std::string& server, const std::function<void(const std::string&)>& host) {
  Capture capture;
  Relay relay(server, capture);
  int port = 0;
  const std::unique_ptr<grpc::Server> listener =
      grpc::ServerBuilder()
          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
          .RegisterService(&relay)
          .BuildAndStart();
  host("127.0.0.1:" + std::to_string(port));
  listener->Shutdown();
  return capture;
}

Capture say_again(const std::string& server, const Capture& conversation) {
  Capture capture;
  std::map<int, Talk> talks;
  for (const Packet& packet : conversation) {
    if (is_from_host(packet))
      talks.try_emplace(packet.source, server).first->second.exchange(packet, capture);
  }
  return capture;
}

}  // namespace dtc::test
