using System.Globalization;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Trowel.Tests;

/// <summary>csharp.test.js runs this. With no argument it runs every public method of each class whose name ends in Tests.</summary>
public static class Runner
{
    public static int Main(string[] args)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        switch (args.FirstOrDefault())
        {
            case "layouts":
                PrintLayouts();
                return 0;
            case "sequence":
                Console.Write(Sequence.Play(File.ReadAllText(args[1]), File.ReadAllLines(args[2])));
                return 0;
            case "script":
                Sequence.PrintRepliesAndWorld(File.ReadAllText(args[1]), File.ReadAllLines(args[2]));
                return 0;
            case "example":
                return Example.Settler.Main([.. args.Skip(1)]);
            case "reconnect":
                Reconnecting.Play(new Uri(args[1]));
                return 0;
            default:
                return RunAll();
        }
    }

    private static int RunAll()
    {
        int failures = 0;
        IEnumerable<Type> classes = typeof(Runner).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal));
        foreach (MethodInfo test in classes.SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)))
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"ok {test.Name}");
            }
            catch (TargetInvocationException fault)
            {
                Console.WriteLine($"FAILED {test.Name}: {fault.InnerException}");
                failures++;
            }
        }
        return failures;
    }

    private static void PrintLayouts()
    {
        foreach (Type type in typeof(Room).Assembly.GetTypes().Where(type => type.IsValueType && !type.IsEnum && !type.IsGenericType && !type.IsNested))
        {
            FieldInfo[] fields = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
            if (type.GetCustomAttribute<System.CodeDom.Compiler.GeneratedCodeAttribute>() != null)
            {
                IEnumerable<IntPtr> offsets = fields.OrderBy(field => field.MetadataToken).Select(field => Marshal.OffsetOf(type, field.Name));
                Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)} {string.Join(" ", offsets)}");
            }
        }
    }
}
