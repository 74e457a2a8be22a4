:- module(chart,
          [ forest/4            % +G, +Lattice, +Settings, -Forest
          ]).

/** <module> A beam chart parser that knows no grammar

The chart is filled from left to right. Column J holds the items that end after
chord J, and a cell is those of them that start at the same chord:

    item(Start, Category, AsLeft-AsRight, Score, Merit, Edges, End, Id)
    edge(Score, Rule, Weight, Left, Right)

An item packs all derivations that the rest of the piece cannot tell apart.
Score is that of the best one, in whole millionths of a nat, so that no sum
depends on its order. A lexical edge has Rule = -1 and its entry's place in the
lattice as Left. Id stays unbound unless the item is sent to Python.

Items of different spans compete by merit: their score, plus the best merit in
the column where they start, less a price for not yet having joined it. A column
keeps a fixed number, which makes the time linear in the length of the piece.
*/

:- use_module(tables).
:- set_prolog_flag(optimise, true).

%!  forest(+G, +Lattice, +Settings, -Forest) is det.
%
%   Lattice has a list of EntryId-Weight for each chord. Settings is
%
%       settings(beam(Width, CellSize, ColumnSize), Scorer, Form, Goal, Budget)
%
%   Scorer is `none`, or a closure that gives the weight of a combination and the
%   prior of a category. Form is `normal` or `any`. Goal is `piece`, `fragment`,
%   or `all` for every item. Forest is [Nodes, Endings], children first: a node
%   is [Start, End, CategoryId | Edges] and each edge four numbers, Rule, Left,
%   Right and Weight. Forest is null if it takes more than Budget inferences.

forest(G, Lattice, settings(Beam, Scorer, Form, Goal, Budget), Forest) :-
    length(Lattice, Length),
    functor(Columns, columns, Length),
    statistics(inferences, Spent),
    Deadline is Spent + Budget,
    Chart = chart(G, Columns, Beam, Scorer, Form, Deadline),
    catch(( foldl(column(Chart), Lattice, 0, _),
            harvest(Goal, G, Columns, Length, Forest)
          ),
          over_budget,
          Forest = null).

column(Chart, Choices, Start, End) :-
    End is Start + 1,
    Chart = chart(G, Columns, beam(Width, _, Size), _, _, _),
    roles_of(Chart, lexicon, Start, Roles),
    leaves(Choices, 0, G, Start, Roles, Candidates),
    cells(Candidates, End, Chart, none, Items),
    sort(5, @>=, Items, Ranked),
    (   Ranked = [item(_, _, _, _, Best, _, _, _)|_]
    ->  Floor is Best - Width,
        survivors(Ranked, Floor, Size, Kept)
    ;   Best = 0,
        Kept = []
    ),
    arg(End, Columns, Best-Kept).

leaves([], _, _, _, _, []).
leaves([Id-Weight|Choices], Place, G, Start, Roles, [Start-((Category-Roles)-Edge)|Leaves]) :-
    lexical(G, Id, _, Category:_),
    !,
    Edge = edge(Weight, -1, 0, Place, 0),
    Next is Place + 1,
    leaves(Choices, Next, G, Start, Roles, Leaves).

% What starts the piece is never crowded out, since every parse needs some of it.
survivors([Item|Items], Floor, Room, Kept) :-
    Item = item(Start, _, _, _, Merit, _, _, _),
    Merit >= Floor,
    !,
    (   Start =:= 0
    ->  Kept = [Item|Rest],
        survivors(Items, Floor, Room, Rest)
    ;   Room > 0
    ->  Kept = [Item|Rest],
        Left is Room - 1,
        survivors(Items, Floor, Left, Rest)
    ;   survivors(Items, Floor, Room, Kept)
    ).
survivors(_, _, _, []).

%   cells(+Candidates, +End, +Chart, +Best, -Items)
%
%   Candidates are Start-(State-Edge), latest start first. The shortest cell is
%   complete, so it is packed and combined with the column on its left.

cells([], _, _, _, []).
cells([Start-Candidate|Candidates], End, Chart, Best0, Items) :-
    Chart = chart(_, Columns, beam(Width, Size, _), _, _, Deadline),
    statistics(inferences, Spent),
    (   Spent > Deadline
    ->  throw(over_budget)
    ;   true
    ),
    same_key(Candidates, Start, Others, Longer),
    left_context(Start, Columns, Context, Lefts),
    keysort([Candidate|Others], ByState),
    packed(ByState, Start, End, Context, Chart, Packed),
    sort(5, @>=, Packed, Ranked),
    Ranked = [item(_, _, _, _, Top, _, _, _)|_],
    (   Best0 == none
    ->  Best = Top
    ;   Best is max(Best0, Top)
    ),
    Floor is Best - Width,
    cell(Ranked, Floor, Size, Lefts, Chart, Items, Rest, New, Longer),
    sort(1, @>=, New, Pending),
    cells(Pending, End, Chart, Best, Rest).

left_context(0, _, 0, []) :-
    !.
left_context(Start, Columns, Context, Lefts) :-
    arg(Start, Columns, Best-Lefts),
    Context is Best - 1_000_000.

same_key([Key-Value|Pairs], Wanted, [Value|Values], Rest) :-
    Key == Wanted,
    !,
    same_key(Pairs, Wanted, Values, Rest).
same_key(Rest, _, [], Rest).

packed([], _, _, _, _, []).
packed([State-Edge|Candidates], Start, End, Context, Chart, [Item|Items]) :-
    State = Category-Roles,
    same_key(Candidates, State, Others, Rest),
    sort(1, @>=, [Edge|Others], Edges),
    Edges = [edge(Score, _, _, _, _)|_],
    arg(4, Chart, Scorer),
    (   Scorer == none
    ->  Merit is Score + Context
    ;   call(Scorer, prior(Category), Prior),
        Merit is Score + Context + Prior
    ),
    Item = item(Start, Category, Roles, Score, Merit, Edges, End, _),
    packed(Rest, Start, End, Context, Chart, Items).

cell([Item|Ranked], Floor, Room, Lefts, Chart, [Item|Items], Rest, New, Pending) :-
    Item = item(_, Category, _-AsRight, _, Merit, _, _, _),
    Room > 0,
    Merit >= Floor,
    !,
    (   AsRight =:= 0
    ->  New = More
    ;   arg(1, Chart, G),
        partners(G, AsRight, Category, Partners),
        by_each_rule(Partners, Lefts, Item, Chart, New, More)
    ),
    Left is Room - 1,
    cell(Ranked, Floor, Left, Lefts, Chart, Items, Rest, More, Pending).
cell(_, _, _, _, _, Rest, Rest, Pending, Pending).

by_each_rule([], _, _, _, New, New).
by_each_rule([partner(Bit, Id, Rule, Pattern)|Partners], Lefts, Right, Chart, New, Rest) :-
    with_each_left(Lefts, Bit, Pattern, join(Id, Rule, Right, Chart), New, More),
    by_each_rule(Partners, Lefts, Right, Chart, More, Rest).

with_each_left([], _, _, _, New, New).
with_each_left([Left|Lefts], Bit, Pattern, Join, New, Rest) :-
    Left = item(_, Category, AsLeft-_, _, _, _, _, _),
    (   AsLeft /\ Bit =\= 0,
        \+ \+ Category = Pattern
    ->  joined(Join, Left, New, More)
    ;   New = More
    ),
    with_each_left(Lefts, Bit, Pattern, Join, More, Rest).

joined(Join, Left, New, Rest) :-
    Join = join(_, Rule, Right, Chart),
    arg(1, Chart, G),
    arg(2, Left, L),
    arg(2, Right, R),
    findall(Result, G:combine(Rule, L:_, R:_, Result:_), Repeated),
    sort(Repeated, Results),
    candidates(Results, Join, Left, New, Rest).

candidates([], _, _, New, New).
candidates([Category|Categories], Join, Left, [Start-((Category-Roles)-Edge)|New], Rest) :-
    Join = join(Id, Rule, Right, Chart),
    Left = item(Start, L, _, LeftScore, _, _, _, _),
    Right = item(_, R, _, RightScore, _, _, _, _),
    arg(4, Chart, Scorer),
    (   Scorer == none
    ->  Weight = 0
    ;   call(Scorer, combination(Rule, L, R, Category), Weight)
    ),
    Score is LeftScore + RightScore + Weight,
    Edge = edge(Score, Id, Weight, Left, Right),
    roles_of(Chart, Rule, Start, Roles),
    candidates(Categories, Join, Left, New, Rest).

roles_of(chart(G, _, _, _, Form, _), Maker, Start, Roles) :-
    (   Form == any
    ->  Roles = (-1)-(-1)
    ;   Start =:= 0
    ->  roles(G, Maker, first, Roles)
    ;   roles(G, Maker, later, Roles)
    ),
    !.

%   harvest(+Goal, +G, +Columns, +Length, -Forest)
%
%   An ending is [EndingId | NodeIds]. A fragment ends with the id -1.

harvest(Goal, G, Columns, Length, [Nodes, Endings]) :-
    arg(Length, Columns, _-Last),
    foldl(endings(Goal, G, Columns), Last, Tops, []),
    (   Goal == all
    ->  Columns =.. [_|Each],
        foldl(sent_column(G), Each, 0-Nodes, Sent)
    ;   Sent = 0-Nodes
    ),
    foldl(sent_ending(G), Tops, Endings, Sent, _-[]).

endings(fragment, _, _, Item) -->
    !,
    (   { arg(1, Item, 0) }
    ->  [-1-[Item]]
    ;   []
    ).
endings(_, G, Columns, Item) -->
    { arg(1, Item, Start),
      left_context(Start, Columns, _, Lefts)
    },
    (   { Start =:= 0 }
    ->  accepted(G, [Item])
    ;   foldl(accepted_after(G, Item), Lefts)
    ).

accepted_after(G, Right, Left) -->
    (   { arg(1, Left, 0) }
    ->  accepted(G, [Left, Right])
    ;   []
    ).

accepted(G, Items) -->
    { maplist(bare_sign, Items, Signs),
      length(Items, Arity),
      findall(Id, ( ending(G, Id, Name, Arity), \+ \+ G:ending(Name, Signs, _) ), Ids)
    },
    foldl(top(Items), Ids).

bare_sign(Item, Category:_) :-
    arg(2, Item, Category).

top(Items, Id) -->
    [Id-Items].

sent_column(G, _-Items) -->
    foldl(sent(G), Items, _).

sent_ending(G, Id-Items, [Id|NodeIds]) -->
    foldl(sent(G), Items, NodeIds).

% The state is Count-Nodes, with Nodes an open list.
sent(G, item(Start, Category, _, _, _, Edges, End, Id), Id, State0, State) :-
    (   nonvar(Id)
    ->  State = State0
    ;   sent_edges(Edges, G, Numbers, State0, Id-[[Start, End, CategoryId|Numbers]|Nodes]),
        category_id(G, Category, CategoryId),
        Count is Id + 1,
        State = Count-Nodes
    ).

sent_edges([], _, [], State, State).
sent_edges([edge(_, Rule, Weight, Left, Right)|Edges], G, [Rule, L, R, Weight|Numbers], State0, State) :-
    (   Rule < 0
    ->  L = Left,
        R = Right,
        State2 = State0
    ;   sent(G, Left, L, State0, State1),
        sent(G, Right, R, State1, State2)
    ),
    sent_edges(Edges, G, Numbers, State2, State).
