using System.Net;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Text.RegularExpressions;
using System.Xml;
using System.Xml.Linq;

namespace Trowel;

/// <summary>The server has refused to let a player in, or cannot be reached. The message is a line for the player.</summary>
public sealed class ServerException(string error, string line, Exception? cause = null) : Exception(line, cause)
{
    /// <summary>For programs, such as "no-link", "no-name", "name-taken" or "unreachable".</summary>
    public string Error { get; } = error;

    /// <summary>Whether asking again in the same way could not help.</summary>
    public bool IsFinal => Error is "no-link" or "bad-link" or "removed" or "forbidden" or "no-world" or "no-name";
}

/// <summary>A player's way into a world of <c>trowel serve</c>.</summary>
public sealed class Admission
{
    private static readonly HttpClient s_http = new(new HttpClientHandler { UseCookies = false }) { Timeout = TimeSpan.FromSeconds(10) };

    private Admission(Uri address, string name, string world, string cookie) => (Address, Name, World, Cookie) = (address, name, world, cookie);

    /// <summary>The world's address, ending in a slash. Its models are in <c>game/</c> below it.</summary>
    public Uri Address { get; }

    public string Name { get; }

    /// <summary>Differs between worlds.</summary>
    public string World { get; }

    /// <summary>The player's secret. Keep it, and sign in with it next time to be the same player.</summary>
    public string Cookie { get; }

    /// <summary>Signs in by a link that the server has given out.</summary>
    /// <param name="link">The link. With a cookie, the world's address will do.</param>
    /// <param name="name">The name of a player who is new to the world.</param>
    /// <param name="cookie">The <see cref="Cookie"/> of an earlier admission.</param>
    /// <param name="cancellation">Ends the wait.</param>
    /// <exception cref="ServerException">The player is not let in.</exception>
    public static async Task<Admission> SignInAsync(Uri link, string? name = null, string? cookie = null, CancellationToken cancellation = default)
    {
        string? key = Regex.Match(link.Fragment, "[#&]key=([^&]*)") is { Success: true } found ? found.Groups[1].Value : null;
        using var request = new HttpRequestMessage(HttpMethod.Post, new Uri(link, "join")) { Content = BodyOf(key, name) };
        (XElement answer, string? given) = await AskAsync(request, cookie, cancellation).ConfigureAwait(false);
        return given == null
            ? throw new ServerException("no-name", "A new player needs a name.")
            : new Admission(new Uri(link, "."), answer.Element("name").Value, answer.Element("world").Value, given);
    }

    /// <summary>A WebSocket tells nothing of why it was refused, but the same route answers a plain request too.</summary>
    internal async Task<string?> AskWhyRoomRefusesAsync(CancellationToken cancellation)
    {
        using var request = new HttpRequestMessage(HttpMethod.Get, new Uri(Address, "room"));
        try
        {
            await AskAsync(request, Cookie, cancellation).ConfigureAwait(false);
            return null;
        }
        catch (ServerException refusal)
        {
            return refusal.Message;
        }
    }

    /// <summary>The server's answer, and the cookie that it sets.</summary>
    private static async Task<(XElement, string?)> AskAsync(HttpRequestMessage request, string? cookie, CancellationToken cancellation)
    {
        request.Headers.TryAddWithoutValidation("Cookie", cookie);
        try
        {
            using HttpResponseMessage response = await s_http.SendAsync(request, cancellation).ConfigureAwait(false);
            XElement answer = AnswerIn(response, await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false));
            return (answer, response.Headers.TryGetValues("Set-Cookie", out IEnumerable<string>? set) ? set.First().Split(';')[0] : null);
        }
        catch (Exception fault) when (fault is not ServerException && !cancellation.IsCancellationRequested)
        {
            throw new ServerException("unreachable", "The server cannot be reached.", fault);
        }
    }

    // This reader and writer are the only JSON in .NET Standard, and need no reflection.
    private static ByteArrayContent BodyOf(string? key, string? name)
    {
        using var stream = new MemoryStream();
        using (XmlWriter writer = JsonReaderWriterFactory.CreateJsonWriter(stream))
        {
            XElement?[] fields = [key == null ? null : new("key", key), name == null ? null : new("name", name)];
            new XElement("root", new XAttribute("type", "object"), fields).WriteTo(writer);
        }
        return new ByteArrayContent(stream.ToArray());
    }

    private static XElement AnswerIn(HttpResponseMessage response, byte[] body)
    {
        if (response.StatusCode == HttpStatusCode.Forbidden && response.Content.Headers.ContentType?.MediaType != "application/json")
        {
            throw new ServerException("forbidden", Encoding.UTF8.GetString(body));
        }
        using XmlReader reader = JsonReaderWriterFactory.CreateJsonReader(body, XmlDictionaryReaderQuotas.Max);
        var answer = XElement.Load(reader);
        return answer.Element("error") is XElement error ? throw new ServerException(error.Value, answer.Element("line").Value) : answer;
    }
}
