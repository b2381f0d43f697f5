using System.Collections.Concurrent;

namespace Trowel;

/// <summary>
/// Keeps a replica connected to a world of <c>trowel serve</c>, and connects again whenever the connection is lost. The socket
/// works on other threads, and only <see cref="Poll"/> touches the replica.
/// </summary>
public sealed class ServerConnection : IDisposable
{
    private const double FirstRetrySeconds = 0.25;
    private const double SlowestRetrySeconds = 3;

    private readonly Replica _replica;
    private readonly Admission _admission;
    private readonly CancellationTokenSource _ending = new();
    private readonly ConcurrentQueue<Action> _arrivals = new();
    private readonly Random _random = new();

    public ServerConnection(Replica replica, Admission admission)
    {
        (_replica, _admission) = (replica, admission);
        replica.Transport?.Dispose();
        replica.Transport = this;
        CancellationToken ending = _ending.Token;
        _ = Task.Run(() => KeepConnectedAsync(ending), ending);
    }

    /// <summary>A line for the player, once connecting again is of no use; until then null.</summary>
    public string? EndReason { get; private set; }

    /// <summary>Why the world cannot be joined for now, as when its room is full or its server is down; otherwise null.</summary>
    public string? Hindrance { get; private set; }

    /// <summary>Gives the replica what has arrived. Call it each frame.</summary>
    public void Poll()
    {
        while (!_ending.IsCancellationRequested && _arrivals.TryDequeue(out Action? arrival))
        {
            arrival();
        }
    }

    /// <summary>Closes the socket, and disconnects the replica. Edits that the room has not answered may not have reached it.</summary>
    public void Dispose()
    {
        if (!_ending.IsCancellationRequested)
        {
            _ending.Cancel();
            _ending.Dispose();
            _replica.Disconnect();
        }
    }

    private void End(string? reason)
    {
        if (reason != null)
        {
            EndReason = reason;
            Dispose();
        }
    }

    private async Task KeepConnectedAsync(CancellationToken ending)
    {
        string? exclusion = null;
        for (int failures = 0; exclusion == null; failures++)
        {
            failures = await ConverseAsync(ending).ConfigureAwait(false) ? 0 : failures;
            // The first may be a server that was just stopping.
            if (failures > 1)
            {
                string? line = await _admission.AskWhyRoomRefusesAsync(ending).ConfigureAwait(false);
                _arrivals.Enqueue(() => Hindrance = line);
            }
            double delay = Math.Min(FirstRetrySeconds * Math.Pow(2, failures), SlowestRetrySeconds);
            // Spread out, so that a full room does not come back all at once.
            await Task.Delay(TimeSpan.FromSeconds(delay * (0.5 + _random.NextDouble())), ending).ConfigureAwait(false);
            exclusion = await FindExclusionAsync(ending).ConfigureAwait(false);
        }
        _arrivals.Enqueue(() => End(exclusion));
    }

    /// <summary>True if the socket opened.</summary>
    private async Task<bool> ConverseAsync(CancellationToken ending)
    {
        bool hasOpened = false;
        using var socket = new ServerSocket(ending);
        try
        {
            await socket.OpenAsync(_admission).ConfigureAwait(false);
            hasOpened = true;
            _arrivals.Enqueue(() =>
            {
                Hindrance = null;
                _replica.Connect(socket.Send);
            });
            await socket.RunAsync(message => _arrivals.Enqueue(() => _replica.Receive(message))).ConfigureAwait(false);
        }
        catch (Exception) when (!ending.IsCancellationRequested)
        {
            // Each runtime has exceptions of its own for a lost connection, and the remedy for all is to connect again.
        }
        _arrivals.Enqueue(() =>
        {
            _replica.Disconnect();
            End(_replica.DisconnectReason);
        });
        return hasOpened;
    }

    /// <summary>Why this player cannot go on in the world; null if they can, or if the server cannot say yet.</summary>
    private async Task<string?> FindExclusionAsync(CancellationToken ending)
    {
        try
        {
            Admission now = await Admission.SignInAsync(_admission.Address, null, _admission.Cookie, ending).ConfigureAwait(false);
            return now.World == _admission.World ? null : "Another world is here now.";
        }
        catch (ServerException refusal)
        {
            return refusal.Error == "no-name" ? "You have been signed out." : refusal.IsFinal ? refusal.Message : null;
        }
    }
}
