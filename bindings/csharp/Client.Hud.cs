namespace Trowel;

// What a HUD shows. Each answer is a copy, which may be kept.
public sealed unsafe partial class Client
{
    private ClientState _state;
    private Prompt? _prompt;

    /// <summary>What changes from frame to frame. It allocates only for a text or a list that differs from before.</summary>
    public ClientState GetState()
    {
        using var use = new HandleUse(_handle);
        trowel_client_state* lent;
        Check(trowel_client_get_state(_handle, &lent));
        return _state = Snapshot.Of(lent, _state);
    }

    /// <summary>The prompt for the piece at hand, or else for the object under the pointer.</summary>
    public Prompt? GetPrompt()
    {
        using var use = new HandleUse(_handle);
        trowel_prompt* lent;
        return _prompt = Found(trowel_client_prompt(_handle, &lent)) ? Snapshot.Read(lent, _prompt) : null;
    }

    /// <summary>Whether a topic has changed since this was last called for it, and so is worth reading again.</summary>
    public bool TakeChange(Topic topic) => Found(trowel_client_take_change(_handle, topic));

    /// <summary>Sums up the selection, which takes time for each object in it.</summary>
    public SelectionInfo GetSelection()
    {
        using var use = new HandleUse(_handle);
        trowel_selection* lent;
        Check(trowel_client_selection(_handle, &lent));
        return Snapshot.Of(lent, default(SelectionInfo));
    }

    /// <summary>What the player has, and may do at all.</summary>
    public Inventory GetInventory()
    {
        using var use = new HandleUse(_handle);
        trowel_inventory* lent;
        Check(trowel_client_inventory(_handle, &lent));
        return Snapshot.Of(lent, default(Inventory));
    }

    /// <summary>The properties of the part that is built, and the tools' settings.</summary>
    public ReadOnlyArray<Field> GetSettings()
    {
        using var use = new HandleUse(_handle);
        trowel_attachment_field* items;
        nuint count;
        Check(trowel_client_settings(_handle, &items, &count));
        return Snapshot.ReadAll(items, count, default(ReadOnlyArray<Field>));
    }

    /// <summary>The areas that the client holds, and what each is to the player.</summary>
    public ReadOnlyArray<AreaInfo> GetAreas()
    {
        using var use = new HandleUse(_handle);
        trowel_area_info* items;
        nuint count;
        Check(trowel_client_areas(_handle, &items, &count));
        return Snapshot.ReadAll(items, count, default(ReadOnlyArray<AreaInfo>));
    }

    /// <summary>The world's blueprints, in the order of their names.</summary>
    public ReadOnlyArray<Blueprint> GetBlueprints()
    {
        using var use = new HandleUse(_handle);
        trowel_blueprint* items;
        nuint count;
        Check(trowel_client_blueprints(_handle, &items, &count));
        return Snapshot.ReadAll(items, count, default(ReadOnlyArray<Blueprint>));
    }
}
