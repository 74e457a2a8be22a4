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
% A chart only grows, so collecting its garbage often would find little.
:- set_prolog_stack(global, min_free(500_000)).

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
    compound_name_arguments(Column, column, Kept),
    arg(End, Columns, Best-Column).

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

left_context(0, _, 0, column()) :-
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
    Chart = chart(_, _, beam(Width, _, _), Scorer, _, _),
    (   Others == []
    ->  Edges = [Edge],
        arg(1, Edge, Score)
    ;   sort(1, @>=, [Edge|Others], Ranked),
        Ranked = [edge(Score, _, _, _, _)|_],
        Floor is Score - Width,
        above_floor(Ranked, Floor, Edges)
    ),
    (   Scorer == none
    ->  Merit is Score + Context
    ;   call(Scorer, prior(Category), Prior),
        Merit is Score + Context + Prior
    ),
    Item = item(Start, Category, Roles, Score, Merit, Edges, End, _),
    packed(Rest, Start, End, Context, Chart, Items).

above_floor([Edge|Ranked], Floor, [Edge|Edges]) :-
    arg(1, Edge, Score),
    Score >= Floor,
    !,
    above_floor(Ranked, Floor, Edges).
above_floor(_, _, []).

cell([Item|Ranked], Floor, Room, Lefts, Chart, [Item|Items], Rest, New, Pending) :-
    Item = item(_, Category, _-AsRight, _, Merit, _, _, _),
    Room > 0,
    Merit >= Floor,
    !,
    (   AsRight =:= 0
    ->  New = More
    ;   arg(1, Chart, G),
        findall(Join, join(G, Lefts, Category, AsRight, Join), Repeated),
        sort(Repeated, Joins),
        candidates(Joins, Lefts, Item, Chart, New, More)
    ),
    Left is Room - 1,
    cell(Ranked, Floor, Left, Lefts, Chart, Items, Rest, More, Pending).
cell(_, _, _, _, _, Rest, Rest, Pending, Pending).

% An item is named by its place in its column, since findall/3 would copy it whole.
join(G, Lefts, Right, AsRight, join(Id, Place, Rule, Result)) :-
    partner(G, AsRight, Right, partner(Bit, Id, Rule, Left)),
    item_at(Place, Lefts, item(_, Left, AsLeft-_, _, _, _, _, _)),
    AsLeft /\ Bit =\= 0,
    G:combine(Rule, Left:_, Right:_, Result:_).

% Backtracking into arg/3 itself can crash SWI-Prolog 9.0 as it collects garbage.
item_at(Place, Column, Item) :-
    compound_name_arity(Column, _, Size),
    between(1, Size, Place),
    arg(Place, Column, Found),
    Found = Item.

candidates([], _, _, _, New, New).
candidates([join(Id, Place, Rule, Category)|Joins], Lefts, Right, Chart, [Candidate|New], Rest) :-
    arg(Place, Lefts, Left),
    Left = item(Start, L, _, LeftScore, _, _, _, _),
    Right = item(_, R, _, RightScore, _, _, _, _),
    arg(4, Chart, Scorer),
    (   Scorer == none
    ->  Weight = 0
    ;   call(Scorer, combination(Rule, L, R, Category), Weight)
    ),
    Score is LeftScore + RightScore + Weight,
    roles_of(Chart, Rule, Start, Roles),
    Candidate = Start-((Category-Roles)-edge(Score, Id, Weight, Left, Right)),
    candidates(Joins, Lefts, Right, Chart, New, Rest).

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
    items_at(Columns, Length, Last),
    foldl(endings(Goal, G, Columns), Last, Tops, []),
    (   Goal == all
    ->  numlist(1, Length, Ends),
        foldl(sent_column(G, Columns), Ends, 0-Nodes, Sent)
    ;   Sent = 0-Nodes
    ),
    foldl(sent_ending(G), Tops, Endings, Sent, _-[]).

items_at(Columns, End, Items) :-
    arg(End, Columns, _-Column),
    compound_name_arguments(Column, _, Items).

endings(fragment, _, _, Item) -->
    !,
    (   { arg(1, Item, 0) }
    ->  [-1-[Item]]
    ;   []
    ).
endings(_, G, Columns, Item) -->
    { Item = item(Start, Category, _, _, _, _, _, _),
      left_context(Start, Columns, _, Lefts),
      findall(Id-Place, accepted(G, Start, Lefts, Category, Id, Place), Accepted)
    },
    foldl(top(Lefts, Item), Accepted).

accepted(G, 0, _, Category, Id, alone) :-
    ending(G, Id, Name, 1),
    once(G:ending(Name, [Category:_], _)).
accepted(G, _, Lefts, Right, Id, Place) :-
    ending(G, Id, Name, 2),
    \+ \+ clause(G:ending(Name, [_, Right:_], _), _),
    item_at(Place, Lefts, item(0, Left, _, _, _, _, _, _)),
    once(G:ending(Name, [Left:_, Right:_], _)).

top(_, Item, Id-alone) -->
    !,
    [Id-[Item]].
top(Lefts, Item, Id-Place) -->
    { arg(Place, Lefts, Left) },
    [Id-[Left, Item]].

sent_column(G, Columns, End) -->
    { items_at(Columns, End, Items) },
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
