using System.Collections.Concurrent;
using System.Net.WebSockets;

namespace Trowel;

/// <summary>One WebSocket to a room. It works on other threads, and queues what it receives.</summary>
internal sealed class ServerSocket : IDisposable
{
    private readonly ClientWebSocket _socket = new();
    private readonly CancellationTokenSource _ending;
    private readonly ConcurrentQueue<byte[]> _outgoing = new();
    private readonly SemaphoreSlim _hasOutgoing = new(0);

    public ServerSocket(CancellationToken cancellation) => _ending = CancellationTokenSource.CreateLinkedTokenSource(cancellation);

    /// <summary>The room says something every two seconds.</summary>
    private static TimeSpan LongestSilence => TimeSpan.FromSeconds(12);

    public async Task OpenAsync(Admission admission)
    {
        var address = new UriBuilder(new Uri(admission.Address, "room")) { Scheme = admission.Address.Scheme == "https" ? "wss" : "ws" };
        _socket.Options.SetRequestHeader("Cookie", admission.Cookie);
        _ending.CancelAfter(LongestSilence);
        await _socket.ConnectAsync(address.Uri, _ending.Token).ConfigureAwait(false);
    }

    /// <summary>Queues a message. Once the socket has closed, it is dropped.</summary>
    public void Send(ReadOnlySpan<byte> message)
    {
        _outgoing.Enqueue(message.ToArray());
        _hasOutgoing.Release();
    }

    /// <summary>Carries messages both ways, until the socket closes, fails or falls silent.</summary>
    public async Task RunAsync(Action<byte[]> onMessage)
    {
        Task[] both = [SendAllAsync(), ReceiveAllAsync(onMessage)];
        await Task.WhenAny(both).ConfigureAwait(false);
        _ending.Cancel();
        await Task.WhenAll(both).ConfigureAwait(false);
    }

    // The semaphore is left to the collector, since the game's thread may still send.
    public void Dispose()
    {
        _socket.Dispose();
        _ending.Dispose();
    }

    private async Task SendAllAsync()
    {
        while (true)
        {
            await _hasOutgoing.WaitAsync(_ending.Token).ConfigureAwait(false);
            _outgoing.TryDequeue(out byte[]? message);
            await _socket.SendAsync(new ArraySegment<byte>(message), WebSocketMessageType.Binary, true, _ending.Token).ConfigureAwait(false);
        }
    }

    private async Task ReceiveAllAsync(Action<byte[]> onMessage)
    {
        var buffer = new ArraySegment<byte>(new byte[1 << 16]);
        using var message = new MemoryStream();
        while (true)
        {
            _ending.CancelAfter(LongestSilence);
            WebSocketReceiveResult part = await _socket.ReceiveAsync(buffer, _ending.Token).ConfigureAwait(false);
            if (part.MessageType == WebSocketMessageType.Close)
            {
                return;
            }
            message.Write(buffer.Array, 0, part.Count);
            if (part.EndOfMessage)
            {
                onMessage(message.ToArray());
                message.SetLength(0);
            }
        }
    }
}
