:- module(weights,
          [ learned/5,          % +Model, +G, +Strength, +Events, -Done
            weight/3,           % +Model, +Query, -Weight
            weights/3           % +Model, +Events, -Weights
          ]).

/** <module> The PCCG's probabilities of expansions, as a scorer for the chart

The model knows a category by its shape, which is the category moved to C, and
backs off to its kind, which is the shape without its roots. An event is

    tree(Rule, Parent, Left, Right, Step)   Right starts Step semitones above Left
    leaf(Parent)                            Parent is a single chord
    right_leaf(Rule, Parent)                and the right child of Rule
    top(Parent)                             Parent starts a whole piece
    node(Parent)                            Parent stands anywhere

and its probability is a product of factors, each Outcome-Contexts. Contexts go
from the particular to the general, and are interpolated as Witten and Bell do.
*/

:- use_module(library(terms), [mapsubterms/3]).
:- use_module(tables).
:- set_prolog_flag(optimise, true).

:- dynamic model/5.             % Model, G, Strength, Counts, Known

% The head is the right child. Given it and the parent, all that is open about
% its sister is its kind, and the interval from its last root to the head.
factors(tree(Rule, Parent, Left, Right, Step), [Expansion, Head, Sister, Seam]) :-
    maplist(kind, [Parent, Left, Right], [Kind, LeftKind, RightKind]),
    last_root(Left, Last),
    Interval is (Step - Last) mod 12,
    Expansion = Rule     - [expansion(Kind)],
    Head      = Right    - [head(Rule, Parent), head(Rule, Kind), head(Rule)],
    Sister    = LeftKind - [sister(Rule, Kind, RightKind), sister(Rule, Kind)],
    Seam      = Interval - [ seam(Rule, Parent, Right), seam(Rule, Kind, Right),
                             seam(Rule, Right), seam(Rule)
                           ].
factors(leaf(Parent), [leaf-[expansion(Kind)]]) :-
    kind(Parent, Kind).
factors(top(Parent), [Parent-[top, node]]).
factors(node(Parent), [Parent-[node]]).

% Where the normal form allows only a leaf, being one is no choice, and is
% neither counted nor paid for.
takes_only_leaves(G, Rule) :-
    forall(rule(G, _, Maker), G:redundant(Rule, right, child(Maker, later))).

unseen(0.01).

kind(Shape, Kind) :-
    mapsubterms(rootless, Shape, Kind).

rootless(Root, root) :-
    integer(Root).

last_root(Shape, Last) :-
    findall(Root, ( sub_term(Root, Shape), integer(Root) ), Roots),
    last([0|Roots], Last).

%!  learned(+Model, +G, +Strength, +Events, -Done) is det.
%
%   Makes Model, for the grammar G, from a list of Event-Count in which shapes
%   are text. The greater Strength is, the more it smooths.

learned(Model, _, _, _, true) :-
    model(Model, _, _, _, _),
    !.
learned(Model, G, Strength, Events, true) :-
    trie_new(Counts),
    trie_new(Known),
    forall(( member(Written-Count, Events),
             read_shapes(Written, Read),
             choice(Read, G, Event),
             factors(Event, Factors),
             member(Outcome-Contexts, Factors),
             member(Context, Contexts)
           ),
           counted(Counts, Context, Outcome, Count)),
    assertz(model(Model, G, Strength, Counts, Known)).

choice(right_leaf(Rule, Parent), G, Event) =>
    \+ takes_only_leaves(G, Rule),
    Event = leaf(Parent).
choice(Read, _, Event) =>
    Event = Read.

read_shapes(Written, Event) :-
    mapsubterms(read_shape, Written, Event).

read_shape(shape(Text), Shape) :-
    (   catch(term_to_atom(Shape, Text), error(syntax_error(_), _), fail),
        ground(Shape)
    ->  true
    ;   Shape = Text
    ).

counted(Counts, Context, Outcome, Count) :-
    (   trie_lookup(Counts, seen(Context, Outcome), _)
    ->  true
    ;   increase(Counts, variety(Context), 1)
    ),
    increase(Counts, seen(Context, Outcome), Count),
    increase(Counts, total(Context), Count).

increase(Counts, Key, More) :-
    count(Counts, Key, Old),
    New is Old + More,
    trie_update(Counts, Key, New).

count(Counts, Key, Count) :-
    (   trie_lookup(Counts, Key, Found)
    ->  Count = Found
    ;   Count = 0
    ).

%!  weight(+Model, +Query, -Weight) is det.
%
%   weight(Model) is a scorer as chart.pl describes it.

weight(Model, Query, Weight) :-
    model(Model, G, _, _, Known),
    (   trie_lookup(Known, Query, Found)
    ->  Weight = Found
    ;   chance(Query, Model, G, Chance),
        Weight is round(1_000_000 * log(Chance)),
        trie_insert(Known, Query, Weight)
    ).

chance(combination(Rule, L, R, Parent), Model, G, Chance) :-
    shape(G, Parent, Shape, _),
    shape(G, L, Left, From),
    shape(G, R, Right, To),
    Step is (To - From) mod 12,
    probability(Model, tree(Rule, Shape, Left, Right, Step), Probability),
    (   takes_only_leaves(G, Rule)
    ->  probability(Model, leaf(Right), Paid),
        Chance is Probability / Paid
    ;   Chance = Probability
    ).
chance(prior(Category), Model, G, Chance) :-
    shape(G, Category, Shape, _),
    probability(Model, node(Shape), Probability),
    Chance is Probability / 12.

shape(G, Category, Shape, Root) :-
    once(G:first_half(Category, ^(Root, _))),
    relative(G, Category, Category, Shape).

%!  weights(+Model, +Events, -Weights) is det.
%
%   The log-probabilities of events in which shapes are text.

weights(Model, Events, Weights) :-
    findall(Weight,
            ( member(Written, Events),
              read_shapes(Written, Event),
              probability(Model, Event, Probability),
              Weight is log(Probability)
            ),
            Weights).

probability(Model, Event, Probability) :-
    model(Model, _, Strength, Counts, _),
    factors(Event, Factors),
    foldl(times(Counts, Strength), Factors, 1, Probability).

times(Counts, Strength, Outcome-Contexts, Product0, Product) :-
    reverse(Contexts, GeneralFirst),
    unseen(Least),
    foldl(interpolated(Counts, Strength, Outcome), GeneralFirst, Least, Probability),
    Product is Product0 * Probability.

interpolated(Counts, Strength, Outcome, Context, General, Probability) :-
    count(Counts, seen(Context, Outcome), Seen),
    count(Counts, total(Context), Total),
    count(Counts, variety(Context), Variety),
    Doubt is Strength * max(Variety, 1),
    Probability is (Seen + Doubt * General) / (Total + Doubt).
