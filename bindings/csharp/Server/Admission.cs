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
        request.Headers.TryAddWithoutValidation("Cookie", cookie);
        try
        {
            using HttpResponseMessage response = await s_http.SendAsync(request, cancellation).ConfigureAwait(false);
            return AdmissionIn(response, await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false), new Uri(link, "."));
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

    private static Admission AdmissionIn(HttpResponseMessage response, byte[] body, Uri address)
    {
        if (response.StatusCode == HttpStatusCode.Forbidden && response.Content.Headers.ContentType?.MediaType != "application/json")
        {
            throw new ServerException("forbidden", Encoding.UTF8.GetString(body));
        }
        using XmlReader reader = JsonReaderWriterFactory.CreateJsonReader(body, XmlDictionaryReaderQuotas.Max);
        var answer = XElement.Load(reader);
        if (answer.Element("error") is XElement error)
        {
            throw new ServerException(error.Value, answer.Element("line").Value);
        }
        return response.Headers.TryGetValues("Set-Cookie", out IEnumerable<string>? cookies)
            ? new Admission(address, answer.Element("name").Value, answer.Element("world").Value, cookies.First().Split(';')[0])
            : throw new ServerException("no-name", "A new player needs a name.");
    }
}
