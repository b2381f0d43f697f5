namespace Trowel;

/// <summary>A client's groups and objects, as the rows of a tree. It costs nothing until it is first used.</summary>
public sealed unsafe class Explorer
{
    private readonly NativeHandle _client;

    internal Explorer(NativeHandle client) => _client = client;

    /// <summary>Some of the rows, and how many there are in all.</summary>
    public ReadOnlyArray<ExplorerRow> GetRows(int first, int most, out int total)
    {
        using var use = new HandleUse(_client);
        trowel_row* rows;
        nuint count, all;
        Check(trowel_explorer_rows(_client, checked((nuint)first), checked((nuint)most), &rows, &count, &all));
        total = (int)all;
        return Snapshot.ReadAll(rows, count, default(ReadOnlyArray<ExplorerRow>));
    }

    /// <summary>Lists only what has this text in its label, within its groups. An empty text lists everything.</summary>
    public void Search(string text) => Check(trowel_explorer_search(_client, text));

    /// <summary>Selects a node. With <paramref name="extends"/> it is added to the selection, or taken out if it is in it.</summary>
    public void Select(ExplorerNode node, bool extends = false) => Check(trowel_explorer_select(_client, node, extends));

    /// <summary>Opens, hides or locks a node, or takes that back.</summary>
    public void SetMark(ExplorerNode node, Mark mark, bool isSet = true) => Check(trowel_explorer_mark(_client, node, mark, isSet));

    public Outcome Rename(ExplorerNode node, string name) => OutcomeOf(trowel_explorer_rename(_client, node, name));

    /// <summary>Moves a node into a group, or with 0 to the top. A selected node takes the rest of the selection along.</summary>
    public Outcome Move(ExplorerNode node, uint group) => OutcomeOf(trowel_explorer_move(_client, node, group));
}
